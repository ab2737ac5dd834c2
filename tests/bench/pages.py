"""How long pages take, and how that grows with the log."""

import re
import time
from collections import defaultdict
from itertools import cycle
from statistics import median
from urllib.parse import urljoin

WARM_UP = 3


def medians(rounds, warm_up=WARM_UP, pause=0, **requests):
    """Taken in turn, so that a slow moment of the machine falls on all alike."""
    times = defaultdict(list)
    for _ in range(warm_up + rounds):
        time.sleep(pause)
        for name, request in requests.items():
            times[name].append(request().ms)
    return {name: median(each[warm_up:]) for name, each in times.items()}


def time_pages(usual, long, stocked, rounds):
    """A roll comes before each round, so no page is the same as when it was last asked for."""
    (gm, player, *_), veteran = usual, long[1]
    rollers, long_rollers, stocked_rollers = (cycle(each[1:]) for each in (usual, long, stocked))
    assert b"Room 11" in stocked[0].get("gm/").content
    assert gm.get("gm/").content.count(b"Guard") >= 7
    return medians(
        rounds,
        roll_ms=lambda: next(rollers).roll(),
        floor_ms=lambda: player.get("/floor/"),
        sheet_ms=lambda: player.get(player.sheet),
        gm_screen_ms=lambda: gm.get("gm/"),
        long_roll_ms=lambda: next(long_rollers).roll(),
        long_sheet_ms=lambda: veteran.get(veteran.sheet),
        stocked_roll_ms=lambda: next(stocked_rollers).roll(),
        stocked_gm_screen_ms=lambda: stocked[0].get("gm/"),
    )


def time_first_sheets(tables):
    """Of campaigns that the process has nothing of in memory."""
    return median(player.get(player.sheet).ms for _, player, *_ in tables)


def weigh_first_load(player):
    """The sheet and all that it refers to but pictures, as sent, in units of 1,000 bytes."""
    waiting, sizes = [urljoin(player.home, player.sheet)], {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            reply = player.get(path)
            sizes[path], text = len(reply.sent), reply.content.decode()
            named = re.findall(r'(?:href|src)="(/static/[^"#]+)(?<!png)["#]', text)
            imported = re.findall(r'^import .*"(\./.+)";', text, re.MULTILINE)
            waiting += (urljoin(path, each) for each in named + imported)
    return sum(sizes.values()) / 1000


def time_archive(table):
    gm = table[0]
    archive = gm.get("archive/")
    upload = b"--edge\r\nContent-Disposition: form-data; name=file; filename=a.json\r\n\r\n%b"
    body = upload % archive.content + b"\r\n--edge--"
    imported = gm.send("/import/", body, "multipart/form-data; boundary=edge")
    assert "HX-Redirect" in imported.headers
    return {"export": archive.ms, "import": imported.ms}


def time_history(table, pool, old):
    """What reads the log."""
    gm, value = table[0], f"values/resource/{pool}/"
    spends, edits = iter(old["spends"]), iter(old["edits"])

    def undo(key):
        reply = gm.post(f"log/{key}/undo/")
        assert reply.headers["Answer"] == "done"  # and no dialog
        return reply

    gm.hang_up()
    return medians(
        rounds=7,
        warm_up=1,
        pause=0.25,  # a seat may make only 20 changes a second
        log=lambda: gm.get("log/"),
        history=lambda: gm.get(f"{value}?path=value"),
        search=lambda: gm.get("search/?q=lockpicks"),
        step=lambda: gm.post(f"{value}step/?path=value", by=-1),
        undo=lambda: gm.post("log/undo/", newest=time.time_ns() // 1000),
        undo_old_spend=lambda: undo(next(spends)),
        undo_old_edit=lambda: undo(next(edits)),
    )
