"""Multiplying rows in SQL, as playing 50,000 entries would take the best part of an hour."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from campaign.keys import KEY_LENGTH
from campaign.models import Campaign, Change, Entry, Job, Link
from campaign.models.search import FoldedText
from campaign.storage.bulk import forget_plans

STRIDE = 1000  # more than the rows of any sort in one table


def copy_campaign(times):
    """The database must hold only the one."""
    owned = [
        model
        for model in apps.get_models()
        if model not in (Link, Job) and any(f.name == "campaign" for f in model._meta.fields)
    ]
    models = [Campaign, *owned]
    for model in models:
        shifted = {
            each.column: f"{each.column} + n * {STRIDE}"
            for each in model._meta.fields
            if each.primary_key or each.related_model in models
        }
        if model is Campaign:
            shifted["key"] = _key("n")
        _copy(model, times, "true", shifted)


def lengthen_log(campaign, length):
    """Repeat its log, ever further back in time."""
    entries = Entry.objects.filter(campaign=campaign)
    times, ours = length // entries.count(), f"campaign_id = {campaign.pk}"
    span = Campaign.objects.get(pk=campaign.pk).stamp - entries.earliest("stamp").stamp + 1
    first, top = entries.earliest("pk").pk, Entry.objects.latest("pk").pk

    def moved(column):
        return f"{top} + {column} - {first} + n * {STRIDE}"

    table = Entry._meta.db_table
    named = f"(SELECT id FROM {table} WHERE {ours} AND key = record_key)"
    indexed = {"id": None, "record_key": _key(moved(named))}
    _copy(FoldedText, times, f"{ours} AND record_type = 'entry'", indexed)
    told = f"entry_id IN (SELECT id FROM {table} WHERE {ours} AND id <= {top})"
    stamp, tap = (f"{column} - CAST(n AS BIGINT) * {span}" for column in ("stamp", "tap"))
    _copy(Change, times, told, {"id": None, "entry_id": moved("entry_id"), "stamp": stamp})
    changed = {"id": moved("id"), "key": _key(moved("id")), "stamp": stamp, "tap": tap}
    _copy(Entry, times, ours, changed | {"cause": "''"})
    forget_plans()  # as an import does


def _key(number):
    return f"CAST({10 ** (KEY_LENGTH - 1)} + {number} AS TEXT)"


def _copy(model, times, where, changed):
    """`changed` has SQL for the columns that differ in copy `n`, or None for the default."""
    quote, table = connection.ops.quote_name, model._meta.db_table
    values = {each.column: quote(each.column) for each in model._meta.fields} | changed
    values = {quote(column): value for column, value in values.items() if value}
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies "
            f"WHERE n < {times}) INSERT INTO {table} ({', '.join(values)}) "
            f"SELECT {', '.join(values.values())} FROM copies, {table} WHERE {where}"
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
