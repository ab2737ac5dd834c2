import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError

from rules.refusal import Refusal


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """What a host can put right gets a line that names it, and no traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(f"{outcome}. {refusal.message}") from refusal
    except OSError as error:
        where = f": {error.filename}" if error.filename else "."
        raise CommandError(f"{outcome}. {error.strerror}{where}") from error
    except (DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"{outcome}. The database says: {error}") from error
