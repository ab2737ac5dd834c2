"""Who may see something: the table, the GM, or the GM and chosen seats.

An audience is stored as "table", "gm", or seats' keys with spaces between. A GM is in all.
"""

from typing import TYPE_CHECKING

from django.db.models import Q

if TYPE_CHECKING:
    from campaign.models import Seat

TABLE = "table"
GM = "gm"


def only(*seats: "Seat | None") -> str:
    return _of({seat.key for seat in seats if seat and not seat.is_gm})


def admits(audience: str, seat: "Seat") -> bool:
    return seat.is_gm or audience == TABLE or seat.key in audience.split()


def admitting(seat: "Seat") -> Q:
    """`admits`, for a column called `audience`. Only models use it: others ask `visible_to`."""
    return Q() if seat.is_gm else Q(audience=TABLE) | Q(audience__contains=seat.key)


def narrowest(*audiences: str) -> str:
    """The seats that are in all of these audiences."""
    chosen = [_keys(audience) for audience in audiences if audience != TABLE]
    return _of(set.intersection(*chosen)) if chosen else TABLE


def widest(*audiences: str) -> str:
    """The seats that are in any of these audiences."""
    if TABLE in audiences:
        return TABLE
    return _of({key for audience in audiences for key in _keys(audience)})


def _keys(audience: str) -> set[str]:
    return set(audience.split()) - {GM}


def _of(keys: set[str]) -> str:
    return " ".join(sorted(keys)) or GM
