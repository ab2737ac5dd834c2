"""Making a new campaign from an archive: all of it, or nothing."""

from django.db import IntegrityError, transaction

from campaign.keys import new_key, now
from campaign.models import Campaign, Change, Entry, FoldedText, Link, Seat, User
from campaign.reading import cache
from campaign.storage.archives.files import Inconsistent
from campaign.storage.archives.layouts import Layout
from campaign.storage.archives.reading import Archive, Rows
from campaign.storage.bulk import forget_plans, insert
from campaign.storage.database import analyse_all
from campaign.texts.search import index


@transaction.atomic
@cache.around_write()
def import_campaign(archive: Archive, owner: User | None = None, key: str = "") -> Seat:
    """Returns the first GM's seat, which is the owner's. Nobody holds the others."""
    rows = (row for each in archive.records.values() for row in each)
    stamps = (each.get("stamp", 0) for row in rows for each in (row, *row.get("changes", ())))
    campaign = Campaign.objects.create(
        key=key or new_key(),
        name=archive.name,
        game_key=archive.game_key,
        owner=owner,
        stamp=max(now(), *stamps),
    )
    cache.note_change()
    campaign.links.create(purpose=Link.Purpose.JOIN, reusable=True)
    seats = [Seat(campaign=campaign, **row) for row in archive.seats]
    gm = next(each for each in seats if each.is_gm and not each.removed)
    gm.user = owner
    ids = {each.key: each.pk for each in Seat.objects.bulk_create(seats)}
    for layout, records in archive.records.items():
        try:
            _insert(campaign, layout, records, ids)
        except IntegrityError:
            cause = "two of them are for the same thing, which can have only one"
            raise Inconsistent(f"records/{layout.name}", cause) from None
    for layout in archive.records:
        if layout.finish:
            layout.finish(campaign)
    index.rebuild(campaign, log=False)
    insert(FoldedText, archive.folded_log, campaign=campaign.pk)
    transaction.on_commit(analyse_all, robust=True)
    forget_plans()
    return gm


def _insert(campaign: Campaign, layout: Layout, rows: Rows, ids: dict[str, int]) -> None:
    """`ids` has the primary key of all that is in so far, and gains these rows'."""
    related = [each.name for each in layout.columns if each.is_relation]
    linked = (row | {name: row[name] and ids[row[name]] for name in related} for row in rows)
    insert(layout.model, linked, campaign=campaign.pk)
    ids.update(layout.model.objects.filter(campaign=campaign).order_by().values_list("key", "pk"))
    if layout.model is Entry:
        changes = (each | {"entry": ids[row["key"]]} for row in rows for each in row["changes"])
        insert(Change, changes, campaign=campaign.pk)
