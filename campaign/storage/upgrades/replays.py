"""Bringing a log from before changes said what they meant up to date.

A migration and the reader of version 1 archives both use it, so it works on plain rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from campaign.keys import new_key
from campaign.log.replay import COUNT, Step, replay
from campaign.reading.audiences import GM
from rules.counting import Add

Row = dict[str, Any]  # an entry, which lists its `changes`, or one of those
History = list[tuple[Row, Row]]  # of one value: each change, after its entry

# By record type: a counter, and the field that says how much it holds.
CEILINGS = {"resource": ("value", "maximum"), "item": ("ammo", "capacity")}
LEAST_EXPOSURE = -99  # of a cover: the one counter that went below 0


def upgrade_log(entries: list[Row], records: Mapping[str, Iterable[Row]]) -> list[Row]:
    """Fill in `meant`, and the `cause` of a point spent on a roll. Returns entries to add.

    `records` has the rows of at least the types in `CEILINGS`.

    The old undo could leave a value where no replay would. The added entries make up the
    difference, so that the value does not jump when something else is undone.
    """
    by_key = {entry["key"]: entry for entry in entries}
    histories: dict[tuple[str, str, str], History] = defaultdict(list)
    undone_by: dict[str, Row] = {}
    for entry in sorted(entries, key=lambda entry: entry["stamp"]):
        for change in entry["changes"]:
            key, path = change["record_key"], change["path"]
            if change["record_type"] == "entry" and path == "undone":
                undone_by[key] = entry
                continue
            if path.startswith("cleared/"):  # made just now, by `clearances.py`
                continue
            histories[change["record_type"], key, path].append((entry, change))
            if path == "ruling" and entry["verdict"] and _came_after(entry, by_key[key]):
                entry["cause"] = key

    corrections: dict[str, list[Row]] = defaultdict(list)
    ceilings = {
        (name, row["key"], path): row[ceiling]
        for name, (path, ceiling) in CEILINGS.items()
        for row in records[name]
    }
    for value, history in histories.items():
        if correction := _explain(history, ceilings.get(value)):
            undos = [undone_by.get(each["key"]) for each, _ in history if each["undone"]]
            standing = [each for each in undos if each and each["sort"] == "undo"]
            # It goes with the undo that called for it, if that is ever taken back.
            latest = max(standing, key=lambda each: each["stamp"], default={"key": ""})
            corrections[latest["key"]].append(correction)
    last = max((entry["stamp"] for entry in entries), default=0)
    return [_correcting(last + n, *each) for n, each in enumerate(corrections.items(), 1)]


def _came_after(entry: Row, roll: Row) -> bool:
    return bool(entry["stamp"] > roll["stamp"] and not roll["undone"])


def _explain(history: History, ceiling: int | None) -> Row | None:
    """Give each add its meaning. Returns the change still needed to reach the present value."""
    _, last = history[-1]
    low = LEAST_EXPOSURE if last["record_type"] == "cover" else 0
    present = last["after"] or 0
    if ceiling is None:
        # Where a track ends shows only if an undo ran into that.
        sides = (change[side] for _, change in history for side in ("before", "after"))
        highest = max((each for each in sides if type(each) is int), default=0)
        if _replayed(history, low, None) != present == _replayed(history, low, highest):
            return None
    replayed = _replayed(history, low, ceiling)
    if (replayed or 0) == present:
        return None
    correction = last | {"before": replayed, "idle": True, "text": "", "audience": GM}
    counted = last["record_type"] == "wound" or any(change["meant"] for _, change in history)
    if counted and type(last["after"]) is int and type(replayed or 0) is int:
        add = Add(present - (replayed or 0), low)
        return correction | {"verb": "add", "meant": COUNT.dump_python(add)}
    return correction | {"verb": "archive" if last["path"] == "archived" else "set", "meant": None}


def _replayed(history: History, low: int, high: int | None) -> Any:
    """Each add is marked as having meant what it did, within these bounds."""
    steps = []
    for entry, change in history:
        if entry["sort"] in ("undo", "redo"):
            continue
        before, after, meant = change["before"], change["after"], None
        if change["verb"] == "add":
            meant = Add(after - (before or 0), low, None if high is None else max(high, after))
            change["meant"] = COUNT.dump_python(meant)
        if not entry["undone"]:
            steps.append(Step(None, "", before, after, meant))
    _, first = history[0]
    return replay(first["path"], {"": first["before"]}, steps).values[""]


def _correcting(stamp: int, cause: str, changes: list[Row]) -> Row:
    return {
        "key": new_key(),
        "stamp": stamp,
        "tap": stamp,
        "audience": GM,
        "archived": False,
        "seat": None,
        "sort": "edit",
        "subject": "Backchannel",
        "headline": "keeps what an earlier version’s undo left",
        "reason": "",
        "working": {"version": 1, "lines": [], "offers": [], "again": None},
        "verdict": "",
        "ruling": "",
        "result_audience": GM,
        "keepers": GM,
        "actor": "",
        "involves": "",
        "cause": cause,
        "quiet": True,
        "undone": False,
        "changes": [change | {"stamp": stamp} for change in changes],
    }
