"""Random keys and time stamps: neither counts anything, so neither hints at a secret."""

import secrets
import time
from datetime import UTC, datetime

from django.urls.converters import StringConverter

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
KEY_LENGTH = 12
TOKEN_LENGTH = 26  # 130 bits


def new_key() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(KEY_LENGTH))


def new_token() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(TOKEN_LENGTH))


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
