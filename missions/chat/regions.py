"""The chat as a GM's pages show it: that there is a webhook, and never which."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q

from campaign.keys import moment
from campaign.models import Job, Seat
from campaign.reading.regions import region
from missions.chat.forms import CHOICES
from missions.chat.operations import OVER, recap_post
from missions.chat.posts import POSTS, chat_of, posts_of
from missions.models import Chat, Post
from missions.models.chat import Topic

READS = (Chat, Post)
UNFINISHED, FINISHED = 50, 10  # posts listed
STATES = {
    Post.State.WAITING: "Waiting",
    Post.State.SENT: "Posted",
    Post.State.FAILED: "Failed",
    Post.State.UNSURE: "Did it arrive?",
    Post.State.DROPPED: "Not posted",
}


@dataclass(frozen=True)
class PostView:
    key: str
    label: str
    at: datetime
    state: str
    state_label: str
    trouble: str
    parts_sent: int
    over: bool

    @classmethod
    def of(cls, post: Post) -> "PostView":
        cut_short = post.state == Post.State.DROPPED and post.sent
        return cls(
            key=post.key,
            label=post.label,
            at=moment(post.stamp),
            state=post.state,
            state_label="Partly posted" if cut_short else STATES[Post.State(post.state)],
            trouble=post.trouble,
            parts_sent=len(post.sent.split()),
            over=post.state in OVER,
        )


def _chat(seat: Seat) -> Chat | None:
    return chat_of(seat.campaign) if seat.is_gm else None


def overview(gm: Seat) -> dict[str, Any]:
    if not (chat := _chat(gm)):
        return {}
    posts = posts_of(gm.campaign)
    unfinished = posts.exclude(state__in=OVER)
    finished = posts.filter(state__in=OVER).order_by("-pk")
    # These are kept in case the roll is restored, and would crowd out the rest.
    finished = finished.exclude(topic=Topic.ROLLS, state=Post.State.DROPPED)
    failed = gm.campaign.jobs.filter(name=POSTS, state=Job.State.FAILED)
    return {
        "connected": True,
        "stopped": chat.stopped,
        "in_thread": bool(chat.thread),
        "topics": [label for value, label in CHOICES if chat.takes(value)],
        "posts": list(map(PostView.of, (*unfinished[:UNFINISHED], *finished[:FINISHED]))),
        "failed_job": failed.values_list("key", flat=True).first(),
        "held_up": _held_up(gm),
    }


def _held_up(gm: Seat) -> str:
    """Why the job that posts cannot run, if it cannot."""
    waiting = gm.campaign.jobs.filter(name=POSTS, state=Job.State.WAITING)
    return waiting.values_list("refusal", flat=True).first() or ""


@region("chat/recap.html", reads=(*READS, Job))
def recap_button(seat: Seat, session: str) -> dict[str, Any]:
    if not (chat := _chat(seat)) or not chat.takes(Topic.RECAP):
        return {"session": session}
    post = recap_post(seat.campaign, session)
    return {
        "session": session,
        "offered": True,
        "stopped": chat.stopped,
        "post": post and PostView.of(post),
        "held_up": post and post.state == Post.State.WAITING and _held_up(seat),
    }


@region("chat/trouble.html", reads=(*READS, Job))
def trouble(seat: Seat) -> dict[str, Any]:
    if not (chat := _chat(seat)):
        return {}
    # One fault that a second try mends is not worth the GM's attention.
    held_up = Q(state=Post.State.WAITING, failures__gt=1)
    troubled = held_up | Q(state__in=(Post.State.FAILED, Post.State.UNSURE))
    failed = seat.campaign.jobs.filter(name=POSTS, state=Job.State.FAILED)
    count = posts_of(seat.campaign).filter(troubled).count()
    return {"stopped": chat.stopped or failed.exists() or bool(_held_up(seat)), "count": count}
