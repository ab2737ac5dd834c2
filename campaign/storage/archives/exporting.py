"""A whole campaign as one file."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaign.models import Campaign, Change, Entry
from campaign.storage.archives.files import CAMPAIGN
from campaign.storage.archives.layouts import CHANGE, SEAT, Layout, layouts


def export_campaign(campaign: Campaign) -> bytes:
    with transaction.atomic():
        # Writes wait for this lock, so the file shows one moment.
        campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
        seats = _rows(SEAT, campaign.seats.all())
        records = {
            each.name: _rows(each, each.model._base_manager.filter(campaign=campaign))
            for each in sorted(layouts(), key=lambda each: each.name)
        }
        changes = _rows(CHANGE, Change.objects.filter(campaign=campaign), entry="entry__key")
    by_entry = defaultdict(list)
    for change in changes:
        by_entry[change.pop("entry")].append(change)
    for entry in records[Entry.type_name]:
        entry["changes"] = by_entry[entry["key"]]
    return CAMPAIGN.write(
        {"name": campaign.name, "game": campaign.game_key, "seats": seats, "records": records}
    )


def _rows(layout: Layout, rows: QuerySet[Any], **more: str) -> list[dict[str, Any]]:
    """A model's rows, oldest first, with keys in place of relations."""
    paths = {c.name: f"{c.name}__key" if c.is_relation else c.name for c in layout.columns} | more
    ordered = rows.order_by(*["stamp"] * ("stamp" in paths), "pk")
    return [dict(zip(paths, row, strict=True)) for row in ordered.values_list(*paths.values())]
