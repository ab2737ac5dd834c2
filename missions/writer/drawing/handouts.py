"""A paper to hand to the players, drawn as SVG."""

from collections.abc import Sequence


def draw_handout(form: str, heading: str, rows: Sequence[Sequence[str]]) -> str:
    return ""
