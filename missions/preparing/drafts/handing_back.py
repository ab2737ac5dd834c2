"""Giving the writer back what the GM has changed or removed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaign.log.write import Draft
from campaign.models import Record
from missions.models import Clue, Force, Obstacle, Pin, Scene
from missions.preparing.briefings.stored import MISSION, WRITTEN, Written, digest
from missions.preparing.drafts import cast_text
from missions.preparing.drafts.cast_text import CAST
from missions.preparing.drafts.claims import Claims, removed, sort_of
from missions.preparing.drafts.parts import holder_of


@dataclass(frozen=True)
class Change:
    """One thing that can be handed back: a text, or a whole record of the smaller sorts."""

    id: str
    label: str
    part: str
    fields: tuple[str, ...] = ()
    scene: str = ""  # the key of the one that it is in


def changes_in(claims: Claims) -> Iterator[Change]:
    for name in claims.edited(MISSION):
        if name != "notes" or claims.stored.whole:  # a briefing alone has no notes to put back
            yield Change(name, WRITTEN[name], MISSION, (name,))
    if cast_text.changed(claims.mission.cast, claims.stored):
        yield Change(CAST, "Cast", CAST)
    for part, record in claims.records.items():
        if sort_of(part) in (MISSION, "dossier") or claims.settled(part):
            continue
        edited, scene = tuple(claims.edited(part)), _scene_of(claims, record)
        if isinstance(record, Scene) and not record.archived:
            for name in edited:
                label = f"{record.kinds[name].label} of {record.name}"
                yield Change(f"{part}:{name}", label, part, (name,), scene)
        elif edited or removed(record):
            label = _name_of(record) + " (removed)" * removed(record)
            yield Change(part, label, part, edited, scene)


def release(draft: Draft, claims: Claims, change: Change) -> None:
    """Notes it as the writer's own, just as it stands. The next draft then writes over it."""
    mission, stored = claims.mission, claims.stored
    if change.part == CAST:
        written = cast_text.handed_back(mission.cast, stored)
    else:
        record, before = claims.records[change.part], stored.parts[change.part]
        now = {name: digest(holder_of(record, name).read(name)) for name in change.fields}
        written = Written(before.key, before.digests | now)
        for each in (record, holder_of(record, "text")):
            draft.archive(each, False)
    draft.set(
        mission, "facts", replace(stored, parts=stored.parts | {change.part: written}).as_json()
    )


def _scene_of(claims: Claims, record: Record) -> str:
    while not isinstance(record, Scene) and (holders := claims.within(record)):
        record = holders[0]
    return record.key if isinstance(record, Scene) else ""


def _name_of(record: Record) -> str:
    sorts = {Clue: "Clue", Force: "Fight", Pin: "Pin"}
    if isinstance(record, Obstacle):
        return f"Obstacle: {record.text[:60]}{'…' * (len(record.text) > 60)}"
    return ": ".join(filter(None, (sorts.get(type(record)), record.subject)))
