"""The pieces of SVG that every drawing uses.

A drawing is stored only if it keeps to the vocabulary in `campaign/texts/pictures/drawings.py`.
"""


def sheet(width: int, height: int, paper: str, *parts: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}">{rect(0, 0, width, height, paper)}{"".join(parts)}</svg>'
    )


def rect(x: int, y: int, width: int, height: int, fill: str, radius: int = 0) -> str:
    corners = f' rx="{radius}"' if radius else ""
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{corners} fill="{fill}"/>'


def stroke(path: str, ink: str, width: float = 1, fill: str = "none", cap: str = "") -> str:
    ends = f' stroke-linecap="{cap}"' if cap else ""
    return path and f'<path d="{path}" fill="{fill}" stroke="{ink}" stroke-width="{width}"{ends}/>'


def filled(path: str, fill: str) -> str:
    return path and f'<path d="{path}" fill="{fill}"/>'


def placed(x: float, y: float, degrees: float, *parts: str) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})rotate({degrees:g})">{"".join(parts)}</g>'


def oblong(x: int, y: int, width: int, height: int) -> str:
    """Part of a path, as is a `ring`."""
    return f"M{x} {y}h{width}v{height}h{-width}z"


def ring(x: int, y: int, radius: int) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0"
