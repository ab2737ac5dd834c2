import asyncio

from campaign.keys import now
from campaign.live.hub import BACKLOG, DISMISSED, PING, STALE, Hub
from campaign.live.messages import Message, Push

SEAT = 7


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
        return [await anext(hub.frames(SEAT, since, now())) for since in pages]

    assert with_hub(scenario) == [STALE, PING]


def test_a_seat_dismissed_just_after_its_access_check_gets_no_stream():
    async def scenario(hub, deliver):
        admitted = now()
        await deliver(Message(admitted + 1, dismissed=(SEAT,)))
        return [frame async for frame in hub.frames(SEAT, admitted, admitted)]

    assert with_hub(scenario) == [DISMISSED]


def test_a_reader_that_falls_far_behind_is_cut_off():
    async def scenario(hub, deliver):
        frames = hub.frames(SEAT, now(), now())
        await anext(frames)
        for _ in range(3):
            await deliver(push("x" * BACKLOG))
            assert len(await anext(frames)) > BACKLOG
        for _ in range(3):
            await deliver(push("x" * (BACKLOG // 2)))
        return [frame async for frame in frames]

    assert with_hub(scenario) == []
