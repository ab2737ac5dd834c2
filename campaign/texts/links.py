"""[[Links]]: how they are written, and where they lead for one seat."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.models import Seat

# The `version_name` of every record that a link can lead to. Whatever shows links `reads` it.
LINK_TARGETS = "link targets"

# A space before the sign makes it part of a name: "Agent #9", "Berlin / East".
_HEADING = re.compile(r"(?<! )#")
_FOLDER = re.compile(r"(?<! )/")


@dataclass(frozen=True)
class Lead:
    """Where a link takes one reader. With no address, its target is missing or a secret."""

    words: str  # for a link that has none of its own
    address: str = ""
    heading: str = ""
    create: str = ""  # the address of a form that opens the missing target


def split_target(target: str) -> tuple[str, str, str]:
    """The folder, name and heading of "Cast/Oda Brill.md#Habits"."""
    path, *headings = _HEADING.split(target.strip())
    *folders, name = _FOLDER.split(path)
    return "/".join(folders), re.sub(r"(?i)\.md$", "", name.strip()), "#".join(headings).strip()


def words_of(target: str) -> str:
    """How a link reads when it has no words of its own. Its folder is not for every reader."""
    _, name, heading = split_target(target)
    headings = (each.strip() for each in heading.split("#") if not each.startswith("^"))
    return " › ".join(filter(None, (name, *headings)))


# Takes a seat, a link's target, and the key and field of the record whose text has the link.
Finder = Callable[["Seat", str, str, str], Lead]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


class Links:
    """Follows links for one seat. Templates may hold it: it gives them no way to the seat."""

    def __init__(self, seat: "Seat") -> None:
        self._seat = seat

    def follow(self, target: str, holder: str = "", field: str = "") -> Lead:
        leads = [find(self._seat, target, holder, field) for find in _finders]
        return next((each for each in leads if each.address), leads[0])
