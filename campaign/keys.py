"""Random keys and time stamps: neither counts anything, so neither hints at a secret."""

import time
from datetime import UTC, datetime

from django.urls.converters import StringConverter
from django.utils.crypto import get_random_string

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
KEY_LENGTH = 12
TOKEN_LENGTH = 26  # 130 bits


def new_key() -> str:
    return get_random_string(KEY_LENGTH, _ALPHABET)


def new_token() -> str:
    return get_random_string(TOKEN_LENGTH, _ALPHABET)


def now() -> int:
    """A stamp: microseconds since 1970, which JavaScript still holds exactly."""
    return time.time_ns() // 1000


SECOND = 1_000_000


def moment(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp / SECOND, UTC)


class KeyConverter(StringConverter):
    regex = f"[a-z0-9]{{{KEY_LENGTH}}}"


class TokenConverter(StringConverter):
    regex = f"[a-z0-9]{{{TOKEN_LENGTH}}}"
