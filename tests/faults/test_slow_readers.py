import re
from pathlib import Path

import pytest

NOTES = 40
BULKY = "\x01" * 99_000  # 0.6 MB in a stream, where each of these takes six bytes


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="measuring memory needs Linux")
def test_streams_that_are_never_read_are_ended_and_cannot_grow_the_server(deployment, phone):
    def megabytes():
        status = Path(f"/proc/{deployment.webs[-1].pid}/status").read_text(encoding="utf-8")
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000

    def growth():
        before = megabytes()
        for number in range(NOTES):
            gm.note(f"{BULKY} Number {number}.")
            reading.until(f"Number {number}.")
        return megabytes() - before

    deployment.stop_worker()
    demo = deployment.new_demo()
    gm, player = phone(demo.gm), phone(demo.player)
    reading = player.listen()
    usual = growth()  # a server remembers the log's cards, whoever is listening
    stalled = [player.listen() for _ in range(3)]
    assert growth() - usual < 10  # of the 24 that each was sent
    assert max(len(stream.rest()) for stream in stalled) < NOTES / 2
