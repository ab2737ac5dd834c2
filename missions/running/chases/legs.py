"""Following each roll of a chase, and each change of mind about one, to the gap."""

from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Entry
from campaign.reading.audiences import GM, TABLE
from missions.models import Chase, Leg
from rules.working import Line, result


def follow_chase(write: Write, **signal: Any) -> None:
    revised: set[str] = set()  # the keys of the entries that were ruled on, undone or restored
    tellers: list[Draft] = []
    for draft in write.drafts:
        if purpose := draft.entry.working.get("purpose"):
            _record(draft, purpose)
        for change in draft.changes:
            if change.record_type == Entry.type_name and change.path in ("ruling", "undone"):
                revised.add(change.record_key)
                tellers.append(draft)
    if not revised:
        return
    on_the_table = Leg.objects.filter(chase__in=Chase.under_way(write.campaign))
    if leg := on_the_table.filter(roll__key__in=revised).first():
        write.touch(leg)
        # An overruling comes first, and tells of the quiet undo that it makes.
        tellers[0].say(Line(f"{leg.chase.name}: {str(leg.chase.gap()).lower()}."))


def _record(draft: Draft, key: str) -> None:
    roll, chase = draft.entry, Chase.under_way(draft.write.campaign).filter(key=key).first()
    if chase is None:
        return
    if roll.audience_of("verdict") != TABLE:
        draft.say(Line("Everyone sees the gap, so a secret roll does not move it."), GM)
        return
    before = chase.gap()
    roll.save()  # the leg refers to it
    draft.create(Leg(chase=chase, roll=roll, audience=TABLE))
    if before.decided:
        draft.say(Line(f"{chase.name} was already decided."))
    elif roll.passed is not None:
        gap = before.after_roll(roll.passed, chase.gain, chase.loss)
        draft.say(result(_deed(chase, roll.passed, gap == before), str(gap), harm=gap.lost))


def _deed(chase: Chase, passed: bool, unmoved: bool) -> str:
    if unmoved:
        return "holds the gap"
    if passed:
        return "pulls ahead" if chase.fleeing else "closes in"
    return "loses ground"
