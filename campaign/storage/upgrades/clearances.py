"""Each copy of a report used to list the passages that it showed. Now the report lists readers.

A migration and the reader of version 1 archives both use it, so it works on plain rows.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.reading.audiences import GM

Row = dict[str, Any]


def move_clearances(
    reports: Iterable[Row], copies: Iterable[Row], changes: Iterable[Row]
) -> list[tuple[Row, list[Row]]]:
    """Fills in each report's `cleared`. A copy names its `report` and its `reader` by key.

    `changes` are oldest first. Returns each that must be replaced, and those that replace it.
    """
    by_key = {each["key"]: each for each in copies}
    logged = [each for each in changes if each["record_key"] in by_key]
    sets = [each for each in logged if each["path"] == "cleared"]
    at_first = {key: copy["cleared"] for key, copy in by_key.items()}
    at_first |= {each["record_key"]: each["before"] for each in reversed(sets)}

    replaced = []
    for change in logged:
        copy = by_key[change["record_key"]]
        if change["verb"] == "create":
            replaced.append((change, [change, *_sets(change, copy, [], at_first[copy["key"]])]))
        elif change["path"] == "cleared":
            replaced.append((change, _sets(change, copy, change["before"], change["after"])))

    cleared: dict[str, dict[str, dict[str, bool]]] = {}
    for copy in by_key.values():
        for key in () if copy["archived"] else copy["cleared"]:
            cleared.setdefault(copy["report"], {}).setdefault(key, {})[copy["reader"]] = True
    for report in reports:
        report["cleared"] = cleared.get(report["key"], {})
    return replaced


def _sets(change: Row, copy: Mapping[str, Any], before: list[str], after: list[str]) -> list[Row]:
    on_report = {"verb": "set", "record_type": "report", "record_key": copy["report"]}
    return [
        change
        | on_report
        | {
            "path": f"cleared/{key}/{copy['reader']}",
            "before": key in before or None,
            "after": key in after or None,
            "text": "",
            "audience": GM,
        }
        for key in sorted({*before} ^ {*after})
    ]
