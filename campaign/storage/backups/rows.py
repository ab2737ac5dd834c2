"""Copying every row between SQLite and Postgres, with its primary key."""

from itertools import islice

from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import BinaryField, Model

from campaign.storage.backups import schema
from campaign.storage.bulk import insert_sql

CHUNK = 200  # rows in memory at a time
PICTURES = 5  # the same, for rows that can be megabytes


def replace_all(source: Database, target: Database) -> None:
    """Replaces all rows in one transaction. Both databases must have the same migrations."""
    models = schema.models_of(source)
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the tables may come in any order.
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy(model: type[Model], source: Database, target: Database) -> None:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.using(source.alias).values_list(*(each.attname for each in fields))
    size = PICTURES if any(isinstance(each, BinaryField) for each in fields) else CHUNK
    insert = insert_sql(model, fields, target)
    stored = (
        [each.get_db_prep_save(value, target) for each, value in zip(fields, row, strict=True)]
        for row in rows.order_by("pk").iterator(size)
    )
    # Not bulk_create, which would give each auto_now field the present time.
    with target.cursor() as cursor:
        while chunk := list(islice(stored, size)):
            cursor.executemany(insert, chunk)
