"""Who is in a scene. Someone with a line in the cast needs no dossier to be looked up."""

from typing import Any

from campaign.models import Seat
from campaign.texts.markdown import plain
from campaign.texts.sources import Text
from missions.files.dossiers.links import target_of
from missions.models import Scene
from missions.preparing.cast.lines import sketches_in


def people_of(scene: Scene, seat: Seat) -> dict[str, Any]:
    """`sketched` has those who would be a link to nothing, and `people` the rest of the text."""
    pieces, sketched = scene.people.split(", "), []
    for name, sketch in sketches_in(scene.mission.cast).items():
        link = f"[[{name}]]"
        if sketch.traits and link in pieces and not target_of(seat, name, scene.key, "people"):
            pieces.remove(link)
            traits = [(label, plain(words)) for label, words in sketch.traits]
            sketched.append((name, plain(sketch.job), traits))
    if not sketched:
        return {"people": scene.text_for("people", seat)}
    people = Text.source(", ".join(pieces))
    people.record_type, people.key, people.field = scene.type_name, scene.key, "people"
    return {"people": people, "sketched": sketched}
