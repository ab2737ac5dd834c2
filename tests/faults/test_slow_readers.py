import re
from pathlib import Path

import pytest


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="measuring memory needs Linux")
def test_streams_that_are_never_read_are_ended_and_cannot_grow_the_server(deployment, phone):
    def megabytes():
        status = Path(f"/proc/{deployment.webs[-1].pid}/status").read_text(encoding="utf-8")
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1000

    def flood(notes):
        for number in range(notes):
            gm.note("\N{SLEUTH OR SPY}" * 99_000 + f" {number}.")  # 1.2 MB in a stream
            reading.until(f" {number}.")

    deployment.stop_worker()
    demo = deployment.new_demo()
    gm, player = phone(demo.gm), phone(demo.player)
    stalled, reading = [player.listen() for _ in range(5)], player.listen()
    flood(15)  # enough to fill the system's socket buffers
    before = megabytes()
    flood(40)
    assert megabytes() - before < 24  # half of what was sent
    assert all(len(stream.rest()) < 15 for stream in stalled)
