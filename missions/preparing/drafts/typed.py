"""The GM's own words, as facts for the writer to obey."""

from campaign import limits
from campaign.texts.hidden import cut
from campaign.texts.markdown import plain
from missions.models import Scene
from missions.preparing.briefings.stored import MISSION
from missions.preparing.drafts.claims import Claims
from missions.preparing.drafts.holds import touched_up
from missions.writer.circumstances import Typed
from missions.writer.places import mentions


def typed_in(claims: Claims) -> Typed:
    mission, stored = claims.mission, claims.stored
    own = {name: getattr(mission, name) for name in claims.edited(MISSION)}
    places = {
        part.partition("/")[2]: _one_line(scene.place)
        for part, scene in claims.records.items()
        if isinstance(scene, Scene) and "place" in claims.edited(part)
    }
    where, present = own.get("place", ""), stored.facts.place
    if not where and places.get("site"):
        where = ", ".join(filter(None, (places["site"], present.city if present else "")))

    # What is left of the writer's words in a text must not be taken for a wish of the GM's.
    objective, tape = (plain(cut(own.get(name, ""))) for name in ("objective", "tape"))
    if touched_up(mission.objective, stored.text_of("objective")):
        objective = ""
    if present and present.city and mentions(tape, [present.city]):
        tape = ""
    if present and present.haven:
        objective, tape = (each.replace(present.haven, "") for each in (objective, tape))
    return Typed(
        place=where,
        deadline=own.get("deadline", ""),
        objective=objective,
        tape=tape,
        kind=own.get("kind", ""),
        risk=own.get("risk", 0),
        terrain=own.get("terrain", ""),
        places=places,
    )


def _one_line(place: str) -> str:
    """A scene's place is Markdown, and these words go into clues."""
    words = " ".join(plain(cut(place, bars=True)).split())[: limits.NAME]
    return f"t{words[1:]}" if words.startswith("The ") else words
