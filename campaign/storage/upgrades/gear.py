"""Items from when each held a copy of its catalogue row. Now they hold only what differs.

A migration and the reader of version 1 archives both use it, so it works on plain rows.
"""

from collections.abc import Iterable
from typing import Any

from campaign.storage.upgrades.replays import Row
from rules.catalogue import FOLLOWED, own_value
from rules.game import Game


def follow_rows(game: Game[Any], items: Iterable[Row], entries: Iterable[Row]) -> None:
    """Changes the items, and the `changes` that undo would write back to them."""
    rows = {}
    for item in items:
        item["listed_as"] = game.listings.listing_for(item["name"])
        rows[item["key"]] = row = game.listings.row(item["listed_as"], item["name"])
        item.update({field: own_value(field, item[field], row) for field in FOLLOWED})

    for entry in entries:
        # A change to the house rules touched only the copies that nobody had set by hand.
        in_step = any(each["record_type"] == "house_rules" for each in entry["changes"])
        for change in entry["changes"]:
            field = change["path"]
            if change["record_type"] == "item" and change["verb"] == "set" and field in FOLLOWED:
                row = rows[change["record_key"]]
                for side in ("before", "after"):
                    value = getattr(row, field) if in_step else change[side]
                    change[side] = own_value(field, value, row)
