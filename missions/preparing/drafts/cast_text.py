"""The Cast text is followed line by line, so that the GM can add to it and rerolls still work."""

from collections.abc import Mapping

from missions.preparing.briefings.stored import THEIRS, Stored, Written, digest
from missions.preparing.cast.lines import lines_in

CAST = "cast"  # its part, which has a digest of each of the writer's lines by the name in it


def _digests(stored: Stored) -> Mapping[str, str]:
    return stored.parts.get(CAST, Written()).digests


def theirs(text: str, stored: Stored) -> list[str]:
    """The lines that the GM has added or changed."""
    written = set(_digests(stored).values())
    return [line for line in text.split("\n") if digest(line) not in written]


def changed(text: str, stored: Stored) -> list[str]:
    """The names of the writer's people whose line the GM has changed or deleted."""
    present = set(map(digest, text.split("\n")))
    return [name for name, written in _digests(stored).items() if written not in present]


def rewritten(text: str, stored: Stored, cast: str) -> tuple[str, Written]:
    """The writer's lines for its new `cast`, above the GM's."""
    lines, left = lines_in(cast), changed(text, stored)
    own = "\n".join(theirs(text, stored)).strip("\n")
    new = "\n".join(line for name, line in lines.items() if name not in left)
    between = "\n" if own.startswith("- ") else "\n\n"
    digests = {name: THEIRS if name in left else digest(line) for name, line in lines.items()}
    return between.join(filter(None, (new, own))), Written(digests=digests)


def handed_back(text: str, stored: Stored) -> Written:
    """As if the writer had left them as they are, so that it writes over them."""
    lines = lines_in(text)
    return Written(
        digests={name: digest(lines[name]) for name in _digests(stored) if name in lines}
    )
