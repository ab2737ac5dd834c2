"""Plans and handouts for tests, and what can be read back from their SVG."""

from xml.etree import ElementTree

from missions.writer.drawing.handouts import draw_handout
from missions.writer.drawing.plans import draw_plan

SVG = "{http://www.w3.org/2000/svg}"
ROOMS = (
    *("Front hall", "Vault", "Coal cellar", "Director’s office", "Stable yard", "Bar"),
    *("Decontamination chamber", "Under-manager’s cloakroom", "Wardrobe mistress’s rooms"),
    *("Kitchen garden", "Maps & <charts>"),
)
ENTRANCE, INNER, WAY_IN = ROOMS[:3]
# The layout and a title, by what they draw.
SITES = {
    "building": ("building", "the Mercantile Bank"),
    "airship": ("vessel", "the airship Valkyrie"),
    "train": ("vessel", "the armoured train Avalanche"),
    "compound": ("compound", "the old tannery"),
}


def plan(seed=0, site="building", **changes):
    """It has from 8 to 11 rooms, by its seed."""
    layout, title = SITES[site]
    usual = {"title": title, "rooms": ROOMS[: 8 + seed % 4], "inner": INNER, "way_in": WAY_IN}
    return draw_plan(seed, layout=layout, **usual | changes)


def telegram(words="Come at once"):
    return draw_handout("telegram", "Posts and Telegraphs", [["To Oda"], [words], ["Stop"], ["K"]])


def lettering(svg):
    """Each line's words, its size, and its left, top, right and bottom within its group."""
    lines = []
    for group in ElementTree.fromstring(svg).iter(f"{SVG}g"):
        for text in group.findall(f"{SVG}text"):
            size = int(group.get("font-size"))
            x, y, width = (int(text.get(each)) for each in ("x", "y", "textLength"))
            lines.append((text.text, size, (x, y - 0.8 * size, x + width, y + 0.2 * size)))
    return lines


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
