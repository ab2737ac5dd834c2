"""Imports 2,000 notes with 200 pictures into the embedded server, while its table plays on.

python -m tests.bench.time_import
"""

# ruff: noqa: T201

import random
import re
import time
from io import BytesIO
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.support.deployment import Deployment
from tests.support.phones import Phone

NOTES, PICTURES, PATIENCE = 2000, 200, 1200
WORDS = "the courier met her contact under a broken clock and left by the river gate".split()  # noqa: SIM905


def note(number, chance):
    def paragraph():
        words = " ".join(chance.choices(WORDS, k=60))
        return f"{words} [[Note {chance.randrange(NOTES)}]] and **{chance.choice(WORDS)}**."

    embed = f"![[Picture {number // 5 % PICTURES}.jpg]]" if number % 5 == 0 else ""
    head = f"---\naliases: [Alias {number}]\ntags: [cell{number % 20}]\n---\n# Note {number}"
    table = "| Day | Seen at |\n|---|---|\n| Monday | the quay |"
    parts = [head, embed, *(paragraph() for _ in range(5)), table, f"> [!secret]\n> {paragraph()}"]
    return "\n\n".join(parts)


def picture(number, chance):
    """One in ten is a phone's photo of 12 megapixels, and the rest are 1,600 pixels wide."""
    blots = Image.frombytes("RGB", (120, 90), chance.randbytes(120 * 90 * 3))
    encoded = BytesIO()
    blots.resize((1600, 1200) if number % 10 else (4000, 3000)).save(encoded, "JPEG")
    return encoded.getvalue()


def write_vault(path):
    chance = random.Random(1)
    with ZipFile(path, "w", ZIP_DEFLATED) as vault:
        for number in range(NOTES):
            vault.writestr(f"Vault/Cell {number % 20}/Note {number}.md", note(number, chance))
        for number in range(PICTURES):
            vault.writestr(f"Vault/img/Picture {number}.jpg", picture(number, chance))


def play(player, times, over):
    """A line in the log twice a second, timed until the player's own page has it."""
    stream = player.listen()
    while not over.wait(0.5):
        start, words = time.monotonic(), f"Line {time.monotonic_ns()}"
        player.note(words)
        stream.until(words)
        times.append((time.monotonic() - start) * 1000)


def wait_for(gm, address, words):
    deadline = time.monotonic() + PATIENCE
    while words not in (page := gm.read(address)):
        assert time.monotonic() < deadline
        assert "could not be finished" not in page
        time.sleep(1)
    return page


def measure(server, vault):
    gm, times, over = Phone(server.demo.gm), [], Event()
    player = Thread(target=play, args=(Phone(server.demo.player), times, over), daemon=True)
    player.start()
    began = time.monotonic()

    def tell(label):
        nonlocal began
        seconds = time.monotonic() - began
        time.sleep(1.5)  # for a line that was held up
        assert player.is_alive(), "The table was held up."
        status = Path(f"/proc/{server.webs[0].pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
        spread = quantiles(times * 2, n=20, method="inclusive")[-1]
        waits = f"median {median(times):.0f} ms, 95 in 100 {spread:.0f}, longest {max(times):.0f}"
        print(
            f"{label}: {seconds:.1f} s, peak so far {peak:.0f} MiB; the table: {waits}", flush=True
        )
        times.clear()
        began = time.monotonic()

    time.sleep(5)
    tell("Before")
    with vault.open("rb") as file:
        address = gm.client.post(gm.home.join("notes/import/"), files={"file": file}).url.path
    wait_for(gm, address, "Preview:")
    tell("Upload and preview")
    gm.write(f"{address}go/")
    page = wait_for(gm, address, "Imported:")
    assert f"{NOTES} new dossiers" in page
    assert f"{PICTURES} pictures" in page
    tell("Import")
    gm.get("notes/export/").raise_for_status()
    tell("Export")
    gm.write(re.search(r'hx-post="([^"]+/undo/)"', page)[1])
    tell("Undo")
    over.set()
    player.join()


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        vault, server = Path(data, "Vault.zip"), Deployment(Path(data))
        write_vault(vault)
        print(f"A zip of {vault.stat().st_size / 10**6:.0f} MB", flush=True)
        try:
            server.start("--demo")
            measure(server, vault)
        finally:
            server.close()
