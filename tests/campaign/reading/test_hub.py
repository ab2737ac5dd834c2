"""The hub and its streams, with a stand-in for the pages and the database."""

import asyncio
import gc
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from campaign.models import Seat
from campaign.reading.hub import Hub
from campaign.reading.messages import Message
from campaign.reading.streams import BACKLOG, DISMISSED, Stream

CAMPAIGN = 3
JO, TOM = (Seat(pk=pk, campaign_id=CAMPAIGN) for pk in (7, 8))


class Page:
    reads, digest = (), ""

    def __init__(self):
        self.coming = []  # what the next updates hold, or raise

    def catch_up(self, seat):
        regions = self.coming.pop(0) if self.coming else []
        if isinstance(regions, Exception):
            raise regions
        return regions


@pytest.fixture
def seats(monkeypatch):
    at_the_table = [JO, TOM]
    monkeypatch.setattr("campaign.reading.hub.seats_of", lambda campaign: list(at_the_table))
    return at_the_table


def play(scenario):
    async def run():
        hub = Hub()

        async def connect(seat):
            page = Page()
            frames = hub.frames(Stream(page, seat, seat, f"grant:{seat.pk}"))
            await anext(frames)
            return page, frames

        async with hub.running(), asyncio.timeout(30):
            return await scenario(hub, connect)

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop running in this one
        return thread.submit(asyncio.run, run()).result()


def data(frame):
    return json.loads(frame.partition(b"data: ")[2])


def test_only_its_author_hears_that_a_write_is_done(seats):
    async def scenario(hub, connect):
        (_, jos), (toms_page, toms) = await connect(JO), await connect(TOM)
        hub.deliver_from_thread(Message(CAMPAIGN, JO.pk, "a-secret-roll"))
        done = await anext(jos)
        toms_page.coming.append(["<p>"])
        hub.deliver_from_thread(Message(CAMPAIGN))
        return data(done), data(await anext(toms))

    jos, toms = play(scenario)
    assert (jos["done"], toms["done"], toms["regions"]) == (["a-secret-roll"], [], ["<p>"])


def test_a_removed_seat_is_dismissed_even_if_no_page_can_be_rendered(seats):
    async def scenario(hub, connect):
        opened = [await connect(seat) for seat in (JO, TOM)]
        for page, _ in opened:
            page.coming.append(ZeroDivisionError())
        seats.remove(JO)
        hub.deliver_from_thread(Message(CAMPAIGN))
        return [[frame async for frame in frames] for _, frames in opened]

    assert play(scenario) == [[DISMISSED], []]


def test_an_update_waits_for_the_database_to_come_back(seats):
    async def scenario(hub, connect):
        page, frames = await connect(JO)
        page.coming += [OperationalError(), ["<p>"]]
        hub.deliver_from_thread(Message(CAMPAIGN))
        return data(await anext(frames))["regions"]

    assert play(scenario) == ["<p>"]


def test_an_update_that_was_ready_when_the_database_failed_is_still_sent(seats):
    async def scenario(hub, connect):
        opened = [await connect(seat) for seat in (JO, TOM)]
        coming = [["<p>"], OperationalError(), ["<later>"], ["<later>"]]  # shared by both pages
        for page, _ in opened:
            page.coming = coming
        hub.deliver_from_thread(Message(CAMPAIGN))
        return sorted([data(await anext(frames))["regions"] for _, frames in opened])

    assert play(scenario) == [["<later>"], ["<p>"]]


def test_a_device_signed_out_just_after_its_check_gets_no_stream(seats):
    async def scenario(hub, connect):
        hub.deliver_from_thread(Message(signed_out=("grant:1",)))
        await asyncio.sleep(0)
        return [frame async for frame in hub.frames(Stream(Page(), JO, JO, "grant:1"))]

    assert play(scenario) == [DISMISSED]


def test_a_reader_that_falls_far_behind_is_cut_off():
    stream = Stream(Page(), JO, JO, "grant:1")
    assert [stream.put([b"x" * (BACKLOG // 2)]) for _ in range(3)] == [True, True, False]


def test_full_collections_are_rarer_while_many_pages_are_open(seats):
    async def scenario(hub, connect):
        opened = [await connect(JO) for _ in range(40)]
        busy = gc.get_threshold()[2]
        for _, frames in opened:
            await frames.aclose()
        return busy - gc.get_threshold()[2]

    assert play(scenario) == 10
