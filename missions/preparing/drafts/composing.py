"""Having the writer make a mission's next draft, from what is locked, held and asked for."""

from dataclasses import dataclass

from missions.preparing.briefings.stored import VERSION
from missions.preparing.drafts.claims import Claims, removed
from missions.preparing.drafts.holds import holds_of
from missions.writer import Values, reroll, write_mission
from missions.writer.choosing import Chooser
from missions.writer.circumstances import Circumstances
from missions.writer.drafts import Draft
from missions.writer.facts import LABELS, PEOPLE, SCENES, WITNESSES
from missions.writer.tone import load_tone
from rules.refusal import Refusal


@dataclass(frozen=True)
class Request:
    """A job's inputs. With none, every fact that is neither locked nor held is rerolled."""

    keep: bool = False  # every fact that still fits stays
    but: str = ""  # this one, which must come out different
    afresh: str = ""  # this one is chosen again, and may come out the same
    restyle: bool = False  # a kept draft takes the campaign's tone in place of its own
    scenes: bool = False  # a briefing becomes a whole mission
    cause: str = ""  # the entry that asked, if undoing that should take the draft along


def fixed_facts(seed: int, circumstances: Circumstances, claims: Claims) -> Values:
    """Those that are locked or held. A lock from before the lists were rewritten is only a hold."""
    present = _present(claims, circumstances)
    locked = {name: value for name, value in present.items() if name in claims.mission.locked}
    held = {name: present[name] for name in holds_of(claims) if name in present}
    if claims.stored.version < VERSION:
        locked, held = {}, locked | held
    return _fitting(seed, circumstances, locked, held)


def compose(
    seed: int, circumstances: Circumstances, claims: Claims, fixed: Values, request: Request
) -> Draft:
    present = _present(claims, circumstances)
    if not (request.keep and present):
        return write_mission(seed, circumstances, fixed, _following(claims, fixed, present))
    if request.but not in present:
        wanted = {name: value for name, value in present.items() if name != request.afresh}
        return write_mission(seed, circumstances, fixed, wanted)
    if request.but in fixed:
        raise Refusal(f"“{LABELS[request.but]}” was locked or changed before it could be rerolled.")
    if request.but in (*SCENES, *PEOPLE):  # another mission is too high a price for another scene
        setting = {name: present[name] for name in ("mission_type", "place") if name in present}
        fixed = _fitting(seed, circumstances, fixed, setting)
    return reroll(request.but, seed, circumstances, fixed, present)


def _present(claims: Claims, circumstances: Circumstances) -> Values:
    """No fact means anything in another tone."""
    return claims.stored.values if claims.stored.tone == circumstances.tone else {}


def _fitting(seed: int, circumstances: Circumstances, locked: Values, held: Values) -> Values:
    """A lock that does not fit is refused. A hold gives way, as the GM cannot always lift it."""

    def fits(facts: Values) -> bool:
        try:
            Chooser(load_tone(circumstances.tone), seed, circumstances, facts, {}).choose()
        except Refusal:
            return False
        return True

    if not held or fits({**held, **locked}):
        return {**held, **locked}
    fixed = dict(locked)
    for name, value in held.items():
        if fits({name: value} | fixed):
            fixed.setdefault(name, value)
    return fixed


def _following(claims: Claims, fixed: Values, present: Values) -> Values:
    """When all else is rerolled, a scene that stays keeps its witness or its obstacles."""
    belonging = WITNESSES | {"site": "obstacles"}
    names = [name for scene, name in belonging.items() if scene in fixed and name in present]
    wanted = {name: present[name] for name in names}
    gone = [each for each in WITNESSES if _is_removed(claims, f"scene/{each}")]
    if gone:  # so that no clue leads to one
        wanted["stages"] = [each for each in WITNESSES if each not in gone]
    return wanted


def _is_removed(claims: Claims, part: str) -> bool:
    return part in claims.records and removed(claims.records[part])
