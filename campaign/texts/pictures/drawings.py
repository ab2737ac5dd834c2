"""The only SVG that is stored: plain shapes and lettering, as in the writer's plans and handouts.

A drawing can come in anyone's zip or archive. So all that it may hold is listed here, and none of
that can run, fetch or link to anything, or repeat a shape.
"""

import re
from xml.parsers import expat

from campaign.texts.pictures.images import LONGEST_SIDE

MOST_BYTES = 100_000
DEEPEST = 8  # elements within elements

_NUMBER = r"-?[0-9]{1,4}(?:\.[0-9]{1,2})?"
_COLOUR = r"none|#[0-9a-f]{3}|#[0-9a-f]{6}"
_SIDE = r"[1-9][0-9]{0,3}"
_ROOT = {
    "xmlns": r"http://www\.w3\.org/2000/svg",
    "width": _SIDE,
    "height": _SIDE,
    "viewBox": f"0 0 {_SIDE} {_SIDE}",
}
_ELEMENTS = ("g", "path", "rect", "circle", "text")
_ATTRIBUTES = {
    **dict.fromkeys(("x", "y", "width", "height", "rx", "cx", "cy", "r"), _NUMBER),
    **dict.fromkeys(("stroke-width", "font-size", "textLength"), _NUMBER),
    "d": r"[MmLlHhVvCcQqAaZz0-9 .-]*",
    "fill": _COLOUR,
    "stroke": _COLOUR,
    "stroke-linecap": "round|square",
    "stroke-linejoin": "round",
    "transform": rf"(?:(?:translate|rotate)\({_NUMBER}(?: {_NUMBER}){{0,2}}\))+",
    "font-family": "serif|sans-serif|monospace",
    "font-style": "italic",
    "font-weight": "bold",
    "lengthAdjust": "spacingAndGlyphs",
}


def is_drawing(content: bytes) -> bool:
    """Whether it means to be one, which no other kind of picture does by chance."""
    return content.startswith(b"<")


def check_drawing(svg: bytes) -> tuple[int, int]:
    """Returns its width and height, or raises a ValueError that says what is wrong."""
    if len(svg) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES // 1000} kB")
    # Before any parsing, so that no entity, style sheet or other encoding can be declared.
    if not svg.startswith(b"<svg ") or b"<!" in svg or b"<?" in svg:
        raise ValueError("it holds more than an svg element")
    root: dict[str, str] = {}
    within: list[str] = []

    def enter(element: str, attributes: dict[str, str]) -> None:
        if not within:
            root.update(attributes)
        elif element not in _ELEMENTS:
            raise ValueError(f"it has the element “{element[:30]}”")
        allowed = _ATTRIBUTES if within else _ROOT
        for name, value in attributes.items():
            if name not in allowed or not re.fullmatch(allowed[name], value):
                raise ValueError(f"it has an unknown “{name[:30]}”")
        within.append(element)
        if len(within) > DEEPEST:
            raise ValueError("its elements lie too deep")

    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler, parser.EndElementHandler = enter, lambda element: within.pop()
    try:
        parser.Parse(svg, True)
    except expat.ExpatError:
        raise ValueError("it is damaged") from None
    if root.keys() != _ROOT.keys():
        raise ValueError(f"it needs all of {', '.join(_ROOT)}")
    width, height = int(root["width"]), int(root["height"])
    if max(width, height) > LONGEST_SIDE:
        raise ValueError(f"it is over {LONGEST_SIDE} pixels a side")
    return width, height
