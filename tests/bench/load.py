"""Many tables with their streams open, and rolls coming in at a steady rate."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from statistics import median, quantiles

from tests.bench.seats import HOST

GRACE = 10  # seconds after the last roll, beyond which an update counts as lost
WRITERS = 4
NEW_CARD = rb" id=\"entry-"


class Listener:
    """Has the GM screen or its own sheet open, and notes when each new entry had arrived."""

    def __init__(self, seat):
        self.seat, self.heard = seat, []

    async def connect(self):
        seat = self.seat
        self._reader, self._writer = await asyncio.open_connection(HOST, seat.port, limit=2**22)
        page = seat.home + (seat.sheet if seat.agent else "gm/")
        digest = re.search(rb'data-digest="(\w+)"', await asyncio.to_thread(_open, seat, page))[1]
        request = f"GET {seat.home}stream/?page={page}&digest={digest.decode()} HTTP/1.1\r\n"
        request += f"Host: {HOST}\r\nCookie: {seat.cookie}\r\n\r\n"
        self._writer.write(request.encode())
        assert b" 200 " in await self._reader.readline()
        await self._reader.readuntil(b"event: update")
        await self._reader.readuntil(b"\n\n")
        self._task = asyncio.create_task(self._listen())

    async def _listen(self):
        while True:
            cards = (await self._reader.readuntil(b"\n\n")).count(NEW_CARD)
            self.heard += [time.perf_counter()] * cards

    def close(self):
        self._task.cancel()
        self._writer.close()


@asynccontextmanager
async def listening(tables):
    listeners = [[Listener(seat) for seat in table] for table in tables]
    for table in listeners:
        await asyncio.gather(*(each.connect() for each in table))
    try:
        yield listeners
    finally:
        for table in listeners:
            for each in table:
                each.close()


async def fan_out(tables, rate, seconds):
    """Rolls go out on time whether or not earlier ones are done, and are timed from then."""
    dice, start, rolls, sent = Random(0), time.perf_counter(), [], []
    for number in range(rate * seconds):
        due, table = start + number / rate, dice.choice(tables)
        await asyncio.sleep(due - time.perf_counter())
        roller = table[1 + number % (len(table) - 1)].seat
        place = sum(each is table for _, each, _ in sent)  # among the rolls of its table
        sent.append((time.perf_counter(), table, place))
        rolls.append(asyncio.create_task(_roll(roller)))
    await asyncio.gather(*rolls)

    deadline = time.perf_counter() + GRACE
    while _lost(sent) and time.perf_counter() < deadline:
        await asyncio.sleep(0.05)
    times = [
        (max((each.heard[place:] or [deadline])[0] for each in table) - at) * 1000
        for at, table, place in sent
    ]
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    return {"fanout_p50_ms": median(times), "fanout_p95_ms": p95, "lost": _lost(sent)}


async def most_actions(tables, seconds):
    """A second, with writers that each roll again as soon as they are answered."""
    end = time.perf_counter() + seconds

    def write(share):
        done = 0
        while time.perf_counter() < end:
            _roll_afresh(share[done % len(share)][1].seat)
            done += 1
        return done

    loop = asyncio.get_running_loop()
    with ThreadPoolExecutor(WRITERS) as threads:
        shares = (loop.run_in_executor(threads, write, tables[n::WRITERS]) for n in range(WRITERS))
        return sum(await asyncio.gather(*shares)) / seconds


def _lost(sent):
    return sum(len(each.heard) <= place for _, table, place in sent for each in table)


def _open(seat, page):
    phone = replace(seat)
    try:
        return phone.get(page).content
    finally:
        phone.hang_up()


async def _roll(seat):
    return await asyncio.to_thread(_roll_afresh, seat)


def _roll_afresh(seat):
    phone = replace(seat)  # with a connection of its own
    try:
        assert phone.roll().headers["Answer"] == "done"
    finally:
        phone.hang_up()
