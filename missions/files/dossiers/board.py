"""One dossier in the middle and a page of its ties around it, in a phone's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from campaign.reading.audiences import GM
from missions.models import Dossier, Tie

WIDTH, CARD_WIDTH, CARD_HEIGHT = 332, 152, 62
LINE_HEIGHT, NAME_LETTERS, LABEL_LETTERS = 17, 17, 22
CENTRE, LEFT, RIGHT = (WIDTH - CARD_WIDTH) // 2, 1, WIDTH - CARD_WIDTH - 1
# Each card's corner, measured from the middle one's top. The last two lie beyond the first four.
PLACES = ((LEFT, -100), (RIGHT, 100), (RIGHT, -100), (LEFT, 100), (CENTRE, -176), (CENTRE, 176))


@dataclass(frozen=True)
class Pin:
    key: str
    title: str
    x: int
    y: int
    lines: list[tuple[int, str, str]]  # baseline, class and words
    secret: bool = False
    string: str = ""  # a path from the tie's source to its target


@dataclass(frozen=True)
class Board:
    middle: Pin
    pins: list[Pin]

    @property
    def view_box(self) -> str:
        tops = [pin.y for pin in (self.middle, *self.pins)]
        return f"0 {min(tops) - 2} {WIDTH} {max(tops) - min(tops) + CARD_HEIGHT + 4}"


def lay_out(middle: Dossier, ties: Sequence[Tie]) -> Board:
    pins = []
    for tie, (x, y) in zip(ties, PLACES, strict=False):
        outward = tie.source_id == middle.pk
        other = tie.target if outward else tie.source
        name, label = _name(other), [("label", _fit(tie.label, LABEL_LETTERS, 1)[0])]
        # Either way round, it reads in the order of its sentence.
        lines = _stack(label + name if outward else name + label)
        secret = tie.audience_of() == GM
        pins.append(Pin(other.key, tie.sentence, x, y, lines, secret, _string(x, y, outward)))
    return Board(Pin(middle.key, middle.name, CENTRE, 0, _stack(_name(middle))), pins)


def _string(x: int, y: int, outward: bool) -> str:
    near, far = (0, y + CARD_HEIGHT) if y < 0 else (CARD_HEIGHT, y)
    ends = [f"{WIDTH // 2 + (x - CENTRE) // 2} {near}", f"{x + CARD_WIDTH // 2} {far}"]
    return "M" + "L".join(ends if outward else reversed(ends))


def _name(dossier: Dossier) -> list[tuple[str, str]]:
    return [("who", line) for line in _fit(dossier.name, NAME_LETTERS, 2)]


def _fit(words: str, letters: int, most: int) -> list[str]:
    lines = wrap(words, letters) or [""]
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])[: letters - 1] + "…"]
    return lines


def _stack(lines: list[tuple[str, str]]) -> list[tuple[int, str, str]]:
    first = (CARD_HEIGHT - LINE_HEIGHT * len(lines)) // 2 + 13
    return [(first + LINE_HEIGHT * place, *line) for place, line in enumerate(lines)]
