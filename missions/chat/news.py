"""Picks out of each write what the chat should be told, in the same transaction."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from campaign.keys import SECOND
from campaign.log.undo.flips import in_order
from campaign.log.write import Draft, Write
from campaign.models import Entry, Evening
from campaign.reading.audiences import TABLE
from missions.chat.contents import is_open
from missions.chat.posts import add_post, chat_of, posts_of, save, send_next, waiting
from missions.models import Post, Showing
from missions.models.chat import Topic

PAUSE = 5 * SECOND  # time to undo a wrong tap, and for a burst of rolls to gather
ROLLS_TO_A_POST = 15


Step = Callable[[Write], None]


def tell_the_chat(sender: object, write: Write, **signal: Any) -> None:
    if not write.campaign.has_chat:
        return
    news = [each for draft in write.drafts for each in _news_in(draft)]
    if not news or not (chat := chat_of(write.campaign)) or chat.stopped:
        return
    for topic, step in news:
        if chat.takes(topic):
            step(write)
    send_next(write, chat)


def _news_in(draft: Draft) -> Iterator[tuple[Topic, Step]]:
    """An undo is news of the entries that it undoes or restores."""
    reverses, entries = draft.entry.reverses, [draft.entry]
    if reverses:
        flipped = [each.record_key for each in draft.changes if each.path == "undone"]
        found = Entry.objects.filter(campaign=draft.write.campaign, key__in=flipped)
        entries = in_order(found.order_by())
    for entry in entries:
        if is_open(entry):
            yield Topic.ROLLS, partial(_restored_roll if reverses else _roll, entry)
        elif entry.sort == Entry.Sort.ROLL and entry.undone:
            yield Topic.ROLLS, partial(_undone_roll, entry)
        elif entry.event == "briefing.revealed" and entry.audience == TABLE and not entry.undone:
            yield Topic.BRIEFING, partial(_briefing, entry, reverses)
    # By their changes and not their events, so that an undo corrects what the chat was told.
    if showings := _changed(draft, Showing.type_name):
        yield Topic.HANDOUT, partial(_handouts, showings)
    if evenings := _changed(draft, Evening.type_name):
        yield Topic.EVENING, partial(_evening, evenings[-1])


def _changed(draft: Draft, type_name: str) -> list[str]:
    return [each.record_key for each in draft.changes if each.record_type == type_name]


def _roll(roll: Entry, write: Write) -> None:
    last = waiting(write.campaign).last()
    has_room = last and last.topic == Topic.ROLLS and len(last.about.split()) < ROLLS_TO_A_POST
    if last and has_room and not (last.sent or last.in_flight):
        last.about += f" {roll.key}"
        save(write, last)
    else:
        add_post(write, Topic.ROLLS, roll.key, "Open rolls", PAUSE)


def _undone_roll(roll: Entry, write: Write) -> None:
    """If it has yet to go, it leaves its post for a dropped one, which records that."""
    unsent = waiting(write.campaign).filter(topic=Topic.ROLLS, sent="", in_flight="")
    if not (post := unsent.filter(about__contains=roll.key).first()):
        return
    if others := [key for key in post.about.split() if key != roll.key]:
        post.about = " ".join(others)
        save(write, post)
        post = Post(campaign=write.campaign, topic=Topic.ROLLS, stamp=post.stamp)
    post.about, post.label, post.state = roll.key, "An undone roll", Post.State.DROPPED
    save(write, post)


def _restored_roll(roll: Entry, write: Write) -> None:
    """It is posted only if it was undone before it could go."""
    dropped = posts_of(write.campaign).filter(topic=Topic.ROLLS, state=Post.State.DROPPED)
    if dropped.filter(about=roll.key).delete()[0]:
        _roll(roll, write)


def _briefing(reveal: Entry, restored: bool, write: Write) -> None:
    """A restored one is posted only if it was undone before it could go."""
    earlier = posts_of(write.campaign) if restored else waiting(write.campaign)
    same = earlier.filter(topic=Topic.BRIEFING, about=reveal.subject_key)
    if not same.exclude(state=Post.State.DROPPED):
        add_post(write, Topic.BRIEFING, reveal.subject_key, f"Briefing: {reveal.subject}", PAUSE)


def _handouts(keys: list[str], write: Write) -> None:
    """A map that is shown again and again is posted once."""
    earlier = posts_of(write.campaign).filter(topic=Topic.HANDOUT).exclude(state=Post.State.DROPPED)
    showings = Showing.objects.filter(
        campaign=write.campaign, key__in=keys, audience=TABLE, archived=False
    )
    for showing in showings.order_by("attachment__page"):
        shown = showing.attachment
        about = f"{shown.key} {shown.picture.key}"
        if not earlier.filter(about=about):
            add_post(write, Topic.HANDOUT, about, f"Handout: {shown.subject}", PAUSE)


def _evening(key: str, write: Write) -> None:
    add_post(write, Topic.EVENING, key, "The next evening", PAUSE)
