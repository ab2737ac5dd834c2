"""Giving a version 1 archive the shape of the present one."""

from campaign.log.events import PLAIN
from campaign.storage.upgrades.replays import Row

DECOY = "Nothing for you this time. Keep a straight face."  # version 1 knew one by its words


def reshape(records: dict[str, list[Row]]) -> None:
    """Enough for the rows to be checked. What they meant is worked out after that."""
    if "scene" in records:
        records["state_of_play"] = records.pop("scene")
    for order in records.get("order", ()):
        if (order.get("sort"), order.get("text")) == ("order", DECOY):
            order["sort"] = "decoy"
    for dossier in records.get("dossier", ()):
        dossier.update(folder="", aliases=[], tags=[])
    for state in records.get("state_of_play", ()):
        state["sheets_closed"] = False
    for item in records.get("item", ()):
        item["listed_as"] = ""
    for entry in records.get("entry", ()):
        entry.update(event=PLAIN, subjects="", passed_as_rolled=None)
        entry["tap"], changes = entry.get("stamp"), entry.get("changes")
        for change in changes if isinstance(changes, list) else ():
            if isinstance(change, dict):
                change.update(stamp=entry["tap"], meant=None, idle=False)
                if change.get("record_type") == "scene":
                    change["record_type"] = "state_of_play"
