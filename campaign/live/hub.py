"""This process's open streams. Only `deliver_from_thread` and `holds` run off the event loop."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import redis.asyncio
from django.conf import settings
from pydantic import TypeAdapter

from campaign.keys import now
from campaign.live.messages import Message

logger = logging.getLogger(__name__)

MESSAGE = TypeAdapter(Message)
HEARTBEAT = 10  # seconds; a page that hears nothing for two of these says it is offline
BACKLOG = 1_000_000  # bytes that a slow reader may fall behind before it must start afresh


def channel_of(client: redis.Redis | redis.asyncio.Redis) -> str:
    """Redis shares channels between its numbered databases, which may be other servers'."""
    return f"backchannel:{client.get_connection_kwargs().get('db', 0)}:live"


def _frame(event: str, data: object = None) -> bytes:
    return f"event: {event}\ndata: {json.dumps(data)}\n\n".encode()


PING, STALE, DISMISSED = _frame("ping"), _frame("stale"), _frame("dismissed")


@dataclass(frozen=True)
class Ticket:
    """What a stream was opened with. It ends when any of this is taken away."""

    seat: int  # whose regions it is sent
    own_seat: int  # the same, unless a GM is viewing as a player
    hold: str  # the label of the device's grant or sign-in
    admitted: int  # a stamp from before the access check

    def is_ended_by(self, message: Message) -> bool:
        seats = (self.seat, self.own_seat)
        return self.hold in message.signed_out or any(each in message.dismissed for each in seats)


class Stream:
    """What one page has yet to be sent. None ends it."""

    def __init__(self, ticket: Ticket) -> None:
        self.ticket = ticket
        self._frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unread = 0

    def put(self, frame: bytes | None) -> bool:
        """Whether it takes more. A reader that is too far behind keeps nothing waiting."""
        if self._unread >= BACKLOG:
            frame = None
            while not self._frames.empty():
                self._frames.get_nowait()
        self._unread += len(frame or b"")
        self._frames.put_nowait(frame)
        return frame is not None

    async def get(self) -> bytes | None:
        frame = await self._frames.get()
        self._unread -= len(frame or b"")
        return frame


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._streams: dict[int, set[Stream]] = defaultdict(set)
        self._latest: dict[int, int] = {}  # when each seat was last sent something
        self._dismissed: dict[int, int] = {}
        self._signed_out: set[str] = set()
        self._listening_since = now()
        self._ending = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        relay = asyncio.create_task(self._relay()) if settings.REDIS_URL else None
        try:
            yield
        finally:
            self._loop = None
            self._ending = False
            if relay:
                relay.cancel()

    async def frames(self, ticket: Ticket, since: int) -> AsyncIterator[bytes]:
        """A page's stream. `since` is the page's stamp: if it missed anything, it is told."""
        # Either may have happened between its access check and now.
        dismissed = max(self._dismissed.get(each, 0) for each in (ticket.seat, ticket.own_seat))
        if dismissed > ticket.admitted or ticket.hold in self._signed_out:
            yield DISMISSED
            return
        if self._ending:  # asked for just before the shutdown, which it would hold up
            return
        seat, stream = ticket.seat, Stream(ticket)
        self._streams[seat].add(stream)
        try:
            missed = max(self._latest.get(seat, 0), self._listening_since) > since
            frame: bytes | None = STALE if missed else PING
            while frame is not None:
                yield frame
                try:
                    async with asyncio.timeout(HEARTBEAT):
                        frame = await stream.get()
                except TimeoutError:
                    frame = PING
        finally:
            self._streams[seat].discard(stream)

    def deliver_from_thread(self, message: Message) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self._deliver, message)

    def holds(self) -> set[str]:
        # Copies, since the event loop may add a stream meanwhile.
        by_seat = self._streams.copy().values()
        return {stream.ticket.hold for streams in by_seat for stream in streams.copy()}

    def end_streams(self) -> None:
        self._ending = True
        for seat in self._streams:
            self._send(seat, None)

    def _deliver(self, message: Message) -> None:
        for seat, html in message.by_seat().items():
            self._latest[seat] = max(message.stamp, self._latest.get(seat, 0))
            if self._streams.get(seat):
                self._send(seat, _frame("regions", {"stamp": message.stamp, "html": html}))
        for seat in message.dismissed:
            self._latest[seat] = self._dismissed[seat] = message.stamp
        self._signed_out.update(message.signed_out)
        if message.dismissed or message.signed_out:
            self._turn_out(message)

    def _turn_out(self, message: Message) -> None:
        for streams in self._streams.values():
            for stream in [each for each in streams if each.ticket.is_ended_by(message)]:
                stream.put(DISMISSED)
                stream.put(None)
                streams.discard(stream)

    def _send(self, seat: int, frame: bytes | None) -> None:
        for stream in list(self._streams.get(seat, ())):
            if not stream.put(frame):
                self._streams[seat].discard(stream)

    async def _relay(self) -> None:
        while True:
            try:
                client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_keepalive=True)
                async with client, client.pubsub() as channel:
                    await channel.subscribe(channel_of(client))
                    while True:
                        if heard := await channel.get_message(timeout=HEARTBEAT):
                            self._hear(heard["type"], heard["data"])
            except (redis.RedisError, OSError) as error:
                logger.warning("Lost Redis, and will try again: %s", error)
                await asyncio.sleep(1)

    def _hear(self, sort: str, data: bytes) -> None:
        if sort == "message":
            self._deliver(MESSAGE.validate_json(data))
        elif sort == "subscribe":
            # Whatever was published while nobody listened is gone.
            self._listening_since = now()
            for seat in self._streams:
                self._send(seat, STALE)


hub = Hub()
