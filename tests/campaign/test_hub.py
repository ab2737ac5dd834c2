import asyncio

import pytest

from campaign.keys import now
from campaign.live.hub import BACKLOG, DISMISSED, PING, STALE, Hub, Ticket
from campaign.live.messages import Message, Push

SEAT = 7


def ticket(admitted=None):
    return Ticket(SEAT, SEAT, "grant:1", admitted or now())


def push(html="<p>"):
    return Message(now(), (Push((SEAT,), html),))


def with_hub(scenario):
    async def run():
        hub = Hub()

        async def deliver(message):
            hub.deliver_from_thread(message)
            await asyncio.sleep(0)

        async with hub.running():
            return await scenario(hub, deliver)

    return asyncio.run(run())


def test_only_a_page_that_missed_a_push_is_told_to_fetch_itself():
    async def scenario(hub, deliver):
        message = push()
        await deliver(message)
        pages = (message.stamp - 1, message.stamp + 1)
        return [await anext(hub.frames(ticket(), since)) for since in pages]

    assert with_hub(scenario) == [STALE, PING]


@pytest.mark.parametrize("what", [{"dismissed": (SEAT,)}, {"signed_out": ("grant:1",)}])
def test_access_taken_just_after_its_check_gives_no_stream(what):
    async def scenario(hub, deliver):
        admitted = now()
        await deliver(Message(admitted + 1, **what))
        return [frame async for frame in hub.frames(ticket(admitted), admitted)]

    assert with_hub(scenario) == [DISMISSED]


def test_a_reader_that_falls_far_behind_is_cut_off():
    async def scenario(hub, deliver):
        frames = hub.frames(ticket(), now())
        await anext(frames)
        for _ in range(3):
            await deliver(push("x" * BACKLOG))
            assert len(await anext(frames)) > BACKLOG
        for _ in range(3):
            await deliver(push("x" * (BACKLOG // 2)))
        return [frame async for frame in frames]

    assert with_hub(scenario) == []
