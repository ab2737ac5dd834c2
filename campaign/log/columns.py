"""What a record's columns may hold. SQLite would take what Postgres refuses."""

from django.db import models

from campaign import limits
from campaign.log.values.texts import check_text
from campaign.models import Record


def check_columns(record: Record) -> None:
    for column in record._meta.fields:
        if isinstance(column, models.CharField | models.TextField):
            check_text(getattr(record, column.attname), column.max_length or limits.NOTE)
        elif isinstance(column, models.JSONField):
            _check_json(getattr(record, column.attname))


def _check_json(value: object) -> None:
    if isinstance(value, str):
        check_text(value, limits.NOTE)
    elif isinstance(value, dict):
        _check_json([*value, *value.values()])
    elif isinstance(value, list):
        for each in value:
            _check_json(each)
