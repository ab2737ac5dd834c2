"""Ten locations, each with a row of boxes that wounds and bruises share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.effects import Effect, Harm
from rules.figures import Figure
from rules.sheets import Level, Track
from rules.top_secret.sheet import part
from rules.words import counted

# In the order of the units digit.
LOCATIONS = (
    "head", "right_chest", "left_chest", "abdomen", "right_arm",
    "left_arm", "right_hand", "left_hand", "right_leg", "left_leg",
)  # fmt: skip
HEAD, VITAL, LEGS = LOCATIONS[0], LOCATIONS[:4], LOCATIONS[8:]
WOUND, BRUISE = "wound", "bruise"


def spoken(location: str) -> str:
    return location.replace("_", " ")


def track_of(location: str, kind: str) -> str:
    return f"{location}_{kind}s"


_VITAL_TRACKS = [(track_of(each, WOUND), track_of(each, BRUISE)) for each in VITAL]
CHOICES = tuple((each, spoken(each).capitalize()) for each in LOCATIONS)


def boxes_of(ratings: Mapping[str, Any]) -> int:
    return part(ratings.get("attributes", {}).get("CON") or 1, 10)


def tracks(boxes: int) -> tuple[Track, ...]:
    levels = tuple(Level(str(number)) for number in range(boxes + 1))
    return tuple(
        Track(track_of(at, kind), f"{name} {kind}s", levels, at, beside=track_of(at, other))
        for at, name in CHOICES
        for kind, other in ((WOUND, BRUISE), (BRUISE, WOUND))
    )


class Area(NamedTuple):
    location: str
    boxes: int
    wounds: int
    bruises: int

    @property
    def full(self) -> bool:
        return self.wounds + self.bruises >= self.boxes

    @property
    def empty_boxes(self) -> int:
        return max(0, self.boxes - self.wounds - self.bruises)

    @property
    def knocks_out(self) -> bool:
        return self.full and self.location in VITAL

    @property
    def fatal(self) -> bool:
        return self.wounds >= self.boxes and self.location in VITAL

    def after(self, points: int, kind: str) -> "Area":
        """Bruises that find no room turn bruises into wounds, and wounds push bruises out."""
        fresh = min(points, self.empty_boxes) if kind == BRUISE else 0
        wounds = min(self.boxes, self.wounds + points - fresh)
        bruises = min(self.bruises + fresh, self.boxes - wounds)
        return Area(self.location, self.boxes, wounds, bruises)

    def becoming(self, new: "Area", who: str) -> tuple[Effect, ...]:
        changes = {WOUND: new.wounds - self.wounds, BRUISE: new.bruises - self.bruises}
        return tuple(Harm(who, by, track_of(self.location, k)) for k, by in changes.items() if by)

    def __str__(self) -> str:
        marks = ((self.wounds, WOUND), (self.bruises, BRUISE))
        return " and ".join(counted(number, kind) for number, kind in marks if number) or "no harm"


def area_at(figure: Figure, location: str) -> Area:
    marked = figure.wounds.get
    wounds, bruises = marked(track_of(location, WOUND), 0), marked(track_of(location, BRUISE), 0)
    return Area(location, boxes_of(figure.ratings), wounds, bruises)


def areas(figure: Figure) -> dict[str, Area]:
    return {each: area_at(figure, each) for each in LOCATIONS}


def unconscious(figure: Figure) -> bool:
    boxes, marked = boxes_of(figure.ratings), figure.wounds.get
    for wounds, bruises in _VITAL_TRACKS:  # noqa: SIM110  # a forecast asks thrice an attack
        if marked(wounds, 0) + marked(bruises, 0) >= boxes:
            return True
    return False


def spare(figure: Figure) -> tuple[Effect, ...]:
    """The last wound becomes a bruise: unconscious, but alive."""
    return tuple(
        effect
        for area in areas(figure).values()
        if area.fatal
        for effect in area.becoming(area._replace(wounds=area.boxes - 1, bruises=1), figure.key)
    )


def wake(figure: Figure) -> tuple[Effect, ...]:
    """Empties one box of each full vital area, a bruise's if there is one."""
    effects: list[Effect] = []
    for area in areas(figure).values():
        if area.knocks_out:
            wounds = min(area.wounds, area.boxes - 1)
            awake = area._replace(wounds=wounds, bruises=area.boxes - 1 - wounds)
            effects += area.becoming(awake, figure.key)
    return tuple(effects)
