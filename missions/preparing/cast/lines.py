"""The lines of a mission's Cast text: a link, a few words, and any labelled traits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

CAST_LINE = re.compile(r"(?m)^(?:[-*+] +)?\[\[([^\[\]|\n]+)(?:\|[^\[\]\n]*)?\]\]([^\n]*)")
_LABEL = re.compile(r"\*\*([^*:\n]{1,30}):\*\*")


@dataclass(frozen=True)
class Sketch:
    """From “- [[Oda]], the cook. **Wants:** To retire.” Its words are Markdown."""

    job: str = ""
    traits: tuple[tuple[str, str], ...] = ()  # each with its label

    def notes(self, operation: str) -> str:
        """For the GM's part of a dossier."""
        said = ((f"In {operation}", self.job), *self.traits)
        return "\n\n".join(f"**{label}:** {words}" for label, words in said if words)


def sketches_in(cast: str) -> dict[str, Sketch]:
    """By the name that each line links to."""
    sketches = {}
    for name, remark in CAST_LINE.findall(cast):
        job, *rest = (each.strip() for each in _LABEL.split(remark.lstrip(" :,–—-")))
        traits = tuple(zip(rest[::2], rest[1::2], strict=True))
        sketches[name] = Sketch(job.removesuffix(".") if traits else job, traits)
    return sketches


def lines_in(cast: str) -> Mapping[str, str]:
    """Each whole line, by the name that it links to."""
    return {found[1]: found[0] for found in CAST_LINE.finditer(cast)}


def unlinked(cast: str) -> str:
    """Each name that has traits after it is in bold, and no link."""

    def bold(line: re.Match[str]) -> str:
        return f"- **{line[1]}**{line[2]}" if _LABEL.search(line[2]) else line[0]

    return CAST_LINE.sub(bold, cast)
