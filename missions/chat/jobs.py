"""The job that posts. Each run sends one message of the first post in line, and never sleeps.

Discord has no key with which to send a message twice safely. So a message is marked in flight
before it goes, and one that is found so later is left for the GM to judge.
"""

import logging
from functools import partial

from campaign.jobs import queue
from campaign.keys import SECOND, now
from campaign.log.write import Write
from campaign.models import Job
from missions.chat import discord
from missions.chat.addresses import Webhook
from missions.chat.contents import messages_of
from missions.chat.discord import Answer, Message, Outcome
from missions.chat.posts import chat_of, posts_of, save, send_next, waiting
from missions.models import Chat, Post
from missions.models.chat import Topic

logger = logging.getLogger(__name__)

BACK_OFF = (5, 20, 80, 300, 1200)  # seconds before each further try
SLOW_UPLOAD = 30_000  # bytes a second
NO_ANSWER = "It was sent, but no answer was saved. Look in the chat to see whether it arrived."
CHANGED = "It was changed after its first part was posted. Trying again posts all of it."


def send_a_message(job: Job) -> queue.Apply:
    campaign = job.campaign
    chat, post = chat_of(campaign), waiting(campaign).first()
    if not chat or not post or chat.stopped or max(post.not_before, chat.not_before) > now():
        return _carry_on
    if post.in_flight:
        return partial(_end, post, Post.State.UNSURE, NO_ANSWER)
    post.campaign = campaign
    try:
        messages = messages_of(post) if chat.takes(post.topic) else []
    except Exception:  # one post must not hold up all those behind it
        logger.exception("A post for the chat could not be written")
        return partial(_end, post, Post.State.FAILED, "It could not be written.")
    sent = post.sent.split()
    if not messages:
        return partial(_end, post, Post.State.DROPPED, "")
    if sent != [each.digest for each in messages[: len(sent)]]:
        return partial(_end, post, Post.State.FAILED, CHANGED)
    if len(sent) == len(messages):
        return partial(_end, post, Post.State.SENT, "")
    message, last = messages[len(sent)], len(sent) + 1 == len(messages)
    if not queue.while_leased(job, partial(_take_off, chat, post, message)):
        return _carry_on
    answer = discord.send(_webhook(chat), message)
    return partial(_land, _webhook(chat), post, answer, last)


def _webhook(chat: Chat) -> Webhook:
    return Webhook(chat.webhook, chat.token, chat.thread)


def _unchanged(post: Post) -> Post | None:
    """The GM may have discarded it since it was read, or another roll have joined it."""
    return waiting(post.campaign).filter(pk=post.pk, about=post.about, sent=post.sent).first()


def _take_off(chat: Chat, post: Post, message: Message, write: Write) -> bool:
    """The last check, under the lock. If it fails, the next run starts afresh."""
    current, fresh = chat_of(write.campaign), _unchanged(post)
    if not (fresh and current and current.takes(post.topic)) or _webhook(current) != _webhook(chat):
        return False
    fresh.campaign = write.campaign
    # Something was written while the message was being read, and may have hidden it.
    if write.campaign.stamp != post.campaign.stamp and message not in messages_of(fresh):
        return False
    fresh.in_flight, fresh.trouble = message.digest, ""
    if message.upload:  # it may outlast the lease, and must not be taken for lost meanwhile
        upload = len(message.upload.content) * SECOND // SLOW_UPLOAD
        fresh.not_before = now() + queue.LEASE + upload
    save(write, fresh)
    if message.upload:
        send_next(write, current)
    return True


def _land(webhook: Webhook, post: Post, answer: Answer, last: bool, write: Write) -> None:
    chat = chat_of(write.campaign)
    if chat and _webhook(chat) == webhook:
        chat.stopped = answer.outcome is Outcome.GONE
        chat.not_before = now() + round(answer.wait * SECOND)
        save(write, chat)
    if fresh := _unchanged(post):
        _note(fresh, answer, last)
        _keep(write, fresh)
    _carry_on(write)


def _note(post: Post, answer: Answer, last: bool) -> None:
    post.not_before = 0
    if answer.outcome is Outcome.UNKNOWN:
        post.state, post.trouble = Post.State.UNSURE, NO_ANSWER
        return
    digest, post.in_flight, post.trouble = post.in_flight, "", answer.trouble
    match answer.outcome:
        case Outcome.TAKEN:
            post.sent, post.failures = f"{post.sent} {digest}".strip(), 0
            post.state = Post.State.SENT if last else Post.State.WAITING
        case Outcome.FAULT if post.failures < len(BACK_OFF):
            post.not_before = now() + BACK_OFF[post.failures] * SECOND
            post.failures += 1
        case Outcome.FAULT | Outcome.REFUSED:
            post.state = Post.State.FAILED


def _end(post: Post, state: str, trouble: str, write: Write) -> None:
    if fresh := _unchanged(post):
        fresh.state, fresh.trouble = state, trouble
        if trouble == CHANGED:
            fresh.sent = ""
        _keep(write, fresh)
    _carry_on(write)


def _keep(write: Write, post: Post) -> None:
    save(write, post)
    # Nothing asks after these once they are sent. A dropped roll may yet be restored.
    if post.topic in (Topic.ROLLS, Topic.TEST):
        earlier = posts_of(write.campaign).filter(topic=post.topic, pk__lt=post.pk)
        earlier.filter(state=Post.State.SENT).delete()


def _carry_on(write: Write) -> None:
    if chat := chat_of(write.campaign):
        send_next(write, chat)
