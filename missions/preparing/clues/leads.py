"""For each scene and conclusion, the clues that lead there, and what is wrong with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from unicodedata import east_asian_width

from missions.models import Conclusion, Scene
from missions.preparing.clues.diagram import Layout, lay_out
from missions.preparing.clues.graph import Lead, Needs, needs_from
from missions.preparing.clues.projections import ClueRow
from rules.words import counted

_LETTERS = 16  # that fit across a box
_BROAD_LETTERS = 10  # capitals, or Chinese characters
_WIDEST = 1250  # a diagram that is shrunk from wider than this cannot be read, so it scrolls


@dataclass(frozen=True)
class Destination:
    key: str
    name: str
    clues: tuple[ClueRow, ...]
    opening: bool = False
    flag: str = ""  # a warning in two or three words
    warning: str = ""

    @property
    def found(self) -> int:
        return sum(each.found for each in self.clues)

    @property
    def ways_in(self) -> str:
        return "opening" if self.opening else counted(len(self.clues), "way in", "ways in")


@dataclass(frozen=True)
class Box:
    scene: Destination
    x: int
    y: int
    lines: list[str]


@dataclass(frozen=True)
class Diagram:
    layout: Layout
    boxes: list[Box]
    fits: bool
    in_words: str


def destinations(
    scenes: Sequence[Scene], conclusions: Sequence[Conclusion], clues: Sequence[ClueRow]
) -> tuple[list[Destination], list[Destination]]:
    """While no clue points to a scene, the GM leads the team from each to the next."""
    names = {each.key: each.name for each in scenes}
    titles = {each.key: each.title for each in clues}
    opening = next(iter(names), "")
    trail = any(each.target in names for each in clues)
    leads = [
        Lead(each.key, each.scene or None if trail else None, each.target)
        for each in clues
        if each.target
    ]
    needs = needs_from(opening, leads)

    def destination(target: Scene | Conclusion, judged: bool) -> Destination:
        leading = tuple(each for each in clues if each.target == target.key)
        fault = _fault(needs.get(target.key), leading, titles, names) if judged else ("", "")
        return Destination(target.key, target.name, leading, target.key == opening, *fault)

    return (
        [destination(each, judged=trail) for each in scenes],
        [destination(each, judged=True) for each in conclusions],
    )


def _fault(
    needs: Needs | None,
    leading: Sequence[ClueRow],
    titles: Mapping[str, str],
    names: Mapping[str, str],
) -> tuple[str, str]:
    """It names the nearest weak point, as the scenes before it have warnings of their own."""
    if needs is None:
        if leading:
            return "cut off", "Cannot be reached from the opening."
        return "no way in", "No clue leads here."
    if needs.clues and needs.clues[-1] in (each.key for each in leading):
        if len(leading) == 1:
            return "only 1 way in", "Hangs on one clue."
    elif needs.scenes:
        return "hangs on a scene", f"Hangs on one scene: {names[needs.scenes[-1]]}"
    if needs.clues:
        return "hangs on a clue", f"Hangs on one clue: {titles[needs.clues[-1]]}"
    return "", ""


def diagram_of(scenes: Sequence[Destination]) -> Diagram | None:
    places = {each.key: place for place, each in enumerate(scenes)}
    leads = sorted(
        (places[clue.scene], places[each.key])
        for each in scenes
        for clue in each.clues
        if clue.scene
    )
    if (layout := lay_out(len(scenes), tuple(leads))) is None:
        return None
    corners = zip(scenes, layout.corners, strict=True)
    sentences = []
    for place, scene in enumerate(scenes):
        ends = dict.fromkeys(end for start, end in leads if start == place != end)
        if ends:
            sentences.append(f"{scene.name} leads to {', '.join(scenes[e].name for e in ends)}.")
    return Diagram(
        layout,
        [Box(each, x, y, _lines(each.name)) for each, (x, y) in corners],
        fits=layout.width <= _WIDEST,
        in_words=" ".join(sentences),
    )


def _lines(name: str) -> list[str]:
    broad = sum(each.isupper() or east_asian_width(each) in "WF" for each in name) > len(name) / 2
    return wrap(name, _BROAD_LETTERS if broad else _LETTERS, max_lines=2, placeholder="…")
