"""Carries messages to every web process: through Redis if there is one, else by a call."""

import logging
from functools import cache

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from campaign.reading.hub import MESSAGE, channel_of, hub
from campaign.reading.messages import Message

logger = logging.getLogger(__name__)


def publish(message: Message) -> None:
    if settings.REDIS_URL:
        client = _client(settings.REDIS_URL)
        try:
            client.publish(channel_of(client), MESSAGE.dump_json(message))
        except redis.RedisError as error:
            # The write is safe. Other processes' pages catch up when Redis is back.
            logger.warning("Redis is unreachable, so only this process was told: %s", error)
        else:
            return
    hub.deliver_from_thread(message)


def sign_out(hold: str) -> None:
    publish(Message(signed_out=(hold,)))


def redis_answers() -> bool:
    try:
        return bool(_client(settings.REDIS_URL).ping())
    except redis.RedisError:
        return False


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1)
    )
