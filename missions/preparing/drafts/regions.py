"""The padlocks and rerolls of a draft, wherever the GM meets them."""

from dataclasses import dataclass
from functools import partial

from campaign.models import Job, Seat
from campaign.reading.cache import cached
from campaign.reading.regions import Context, region
from missions.models import Scene
from missions.preparing.briefings.projections import missions_of, news_of
from missions.preparing.briefings.stored import fact_about
from missions.preparing.drafts.claims import READS, Claims, removed
from missions.preparing.drafts.handing_back import Change, changes_in
from missions.preparing.drafts.holds import holds_of
from missions.writer.drafts import Fact

GROUPS = {"briefing": "The briefing", "plot": "The plot", "people": "People", "scenes": "Scenes"}
_OF_SCENES = ("stages", "clues", "obstacles", "handout", "plan")


@dataclass(frozen=True)
class Control:
    """One fact, with what can be done to it."""

    name: str
    label: str
    text: str
    group: str
    locked: bool
    held: str  # why, if it is
    role: str  # of its person, if it has one
    scene: str  # the key of its scene, if it is one


@dataclass(frozen=True)
class Controls:
    mission: str
    facts: tuple[Control, ...]
    changes: tuple[Change, ...]
    news: Context  # of the latest job


def controls_of(seat: Seat, mission: str) -> Controls | None:
    """None unless it is a written draft. Asking for a reroll changes only their news."""

    def load() -> list[Controls]:
        found = missions_of(campaign).filter(key=mission).exclude(facts={}).first()
        if not (found and found.is_draft):
            return []
        found.campaign = campaign
        key = ("facts", mission, campaign.version_of(*READS))
        facts, changes = cached(key, lambda: _facts_and_changes(Claims(found)))
        return [Controls(mission, facts, changes, news_of(found))] if facts else []

    campaign = seat.campaign
    key = ("controls", mission, campaign.version_of(*READS, Job))
    return next(iter(cached(key, load)), None) if seat.is_gm else None


def _facts_and_changes(claims: Claims) -> tuple[tuple[Control, ...], tuple[Change, ...]]:
    holds, chosen = holds_of(claims), sorted(claims.stored.chosen, key=partial(_place_of, claims))
    shown = (_control(claims, holds, each) for each in chosen)
    return tuple(each for each in shown if each), tuple(changes_in(claims))


def _place_of(claims: Claims, fact: Fact) -> tuple[bool, int]:
    """Scenes come first, in their order of play."""
    scene = claims.records.get(f"scene/{fact.name}")
    return (False, scene.position) if isinstance(scene, Scene) else (True, 0)


def _control(claims: Claims, holds: dict[str, str], fact: Fact) -> Control | None:
    stored, group = claims.stored, fact.group
    if not stored.whole and (group == "scenes" or fact.name in _OF_SCENES):
        if fact.name != "obstacles":
            return None
    elif fact.name in _OF_SCENES:
        group = "scenes"
    scene, text = claims.records.get(f"scene/{fact.name}"), fact.text
    if scene:
        text = scene.subject + " (removed)" * removed(scene)
    return Control(
        name=fact.name,
        label=fact.label,
        text=text,
        group="plot" if group == "briefing" and fact.secret else group,
        locked=fact.name in claims.mission.locked,
        held="you removed it" if scene and removed(scene) else holds.get(fact.name, ""),
        role=next((role for role in stored.people if fact_about(role) == fact.name), ""),
        scene=scene.key if scene and not removed(scene) else "",
    )


@region("preparing/drafts/facts.html", reads=READS)
def facts(seat: Seat, mission: str) -> Context:
    if (controls := controls_of(seat, mission)) is None:
        return {}
    groups = [
        (group, heading, members)
        for group, heading in GROUPS.items()
        if (members := [each for each in controls.facts if each.group == group])
    ]
    return {"draft": controls, "groups": groups}


@region("preparing/drafts/scene.html", reads=(*READS, Job))
def scene(seat: Seat, mission: str, scene: str) -> Context:
    controls = controls_of(seat, mission)
    fact = (
        next((each for each in controls.facts if each.scene == scene), None) if controls else None
    )
    if not (controls and fact):
        return {}
    changes = [each for each in controls.changes if each.scene == scene]
    return {"draft": controls, "fact": fact, "changes": changes}
