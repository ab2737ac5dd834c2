"""Bringing a log from before changes said what they meant up to date.

A migration and the reader of version 1 archives both use it, so it works on plain rows.
"""

from collections import defaultdict
from typing import Any

from campaign.audiences import GM
from campaign.keys import new_key
from campaign.log.replay import COUNT, Step, replay
from rules.counting import Add

Row = dict[str, Any]  # an entry, which lists its `changes`, or one of those
History = list[tuple[Row, Row]]  # of one value: each change, after its entry

LEAST_EXPOSURE = -99  # of a cover: the one counter that went below 0


def upgrade_log(entries: list[Row]) -> list[Row]:
    """Fill in `meant`, and the `cause` of a point spent on a roll. Returns entries to add.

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
            histories[change["record_type"], key, path].append((entry, change))
            if path == "ruling" and entry["verdict"] and _came_after(entry, by_key[key]):
                entry["cause"] = key

    corrections: dict[str, list[Row]] = defaultdict(list)
    for history in histories.values():
        if correction := _explain(history):
            undos = [undone_by.get(each["key"]) for each, _ in history if each["undone"]]
            standing = [each for each in undos if each and each["sort"] == "undo"]
            # It goes with the undo that called for it, if that is ever taken back.
            latest = max(standing, key=lambda each: each["stamp"], default={"key": ""})
            corrections[latest["key"]].append(correction)
    last = max((entry["stamp"] for entry in entries), default=0)
    return [_correcting(last + n, *each) for n, each in enumerate(corrections.items(), 1)]


def _came_after(entry: Row, roll: Row) -> bool:
    return bool(entry["stamp"] > roll["stamp"] and not roll["undone"])


def _explain(history: History) -> Row | None:
    """Give each add its meaning. Returns the change still needed to reach the present value."""
    _, last = history[-1]
    meant = [(each, change) for each, change in history if each["sort"] not in ("undo", "redo")]
    adds = [change for _, change in meant if change["verb"] == "add"]
    low = LEAST_EXPOSURE if last["record_type"] == "cover" else 0
    numbers = [c[side] for _, c in history for side in ("before", "after") if type(c[side]) is int]
    # An add is known only by what it did. Its upper bound shows only if an undo ran into it.
    for high in (None, max(numbers, default=0)):
        for change in adds:
            amount = change["after"] - (change["before"] or 0)
            change["meant"] = COUNT.dump_python(Add(amount, low, high))
        replayed = _replayed(
            history[0][1], [change for each, change in meant if not each["undone"]]
        )
        if replayed == last["after"] or (adds and not replayed and not last["after"]):
            return None
    correction = last | {"before": replayed, "idle": True, "text": "", "audience": GM}
    counted = adds or last["record_type"] == "wound"
    if counted and type(last["after"]) is int and type(replayed or 0) is int:
        add = Add(last["after"] - (replayed or 0), low)
        return correction | {"verb": "add", "meant": COUNT.dump_python(add)}
    return correction | {"verb": "archive" if last["path"] == "archived" else "set", "meant": None}


def _replayed(first: Row, standing: list[Row]) -> Any:
    steps = (
        Step(None, "", c["before"], c["after"], c["meant"] and COUNT.validate_python(c["meant"]))
        for c in standing
    )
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
