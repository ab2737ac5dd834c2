"""Telling the log what a roll, or a change of mind about one, has done to a cover."""

from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Change, Entry
from campaign.reading.audiences import admits, only
from missions.models import Cover, Trial
from missions.tradecraft.covers.exposure import as_gm, as_seat, as_table, known, load_covers
from rules.working import Line


def follow_rolls(write: Write, **signal: Any) -> None:
    revised: dict[str, list[tuple[Draft, Change]]] = {}
    for draft in write.drafts:
        if purpose := draft.entry.working.get("purpose"):
            _record(draft, purpose)
        for change in draft.changes:
            if change.record_type == Entry.type_name:
                revised.setdefault(change.record_key, []).append((draft, change))
    if revised:
        for trial in Trial.objects.filter(campaign=write.campaign, roll__key__in=revised):
            _revise(trial, revised[trial.roll.key])


def _record(draft: Draft, key: str) -> None:
    campaign, roll = draft.write.campaign, draft.entry
    cover = Cover.objects.filter(campaign=campaign, key=key).first()
    if cover is None:
        return
    roll.save()  # the trial refers to it
    step, audience = campaign.game.house.cover_rules.step, roll.audience_of("verdict")
    trial = draft.create(Trial(cover=cover, roll=roll, step=step, audience=audience))
    draft.say(Line(f"A test of the cover {cover.name}."), cover.audience_of())
    _tell(draft, trial, trial.cost)


def _revise(trial: Trial, changes: list[tuple[Draft, Change]]) -> None:
    draft = changes[-1][0]
    now = trial.cost
    for _, change in reversed(changes):
        trial.roll.put(change.path, change.before)  # never saved: only to see what it cost before
    _tell(draft, trial, now - trial.cost)
    draft.write.touch(trial)


def _tell(draft: Draft, trial: Trial, rise: int) -> None:
    if not rise:
        return
    campaign, audience = draft.write.campaign, trial.audience_of()
    for cover in load_covers(campaign, pk=trial.cover_id):
        if rise > 0 and known(campaign, cover, as_gm).blown:
            # A player who has missed a secret failure may still believe in it.
            seats = (each for each in campaign.seats.all() if admits(audience, each))
            told = only(*(each for each in seats if known(campaign, cover, as_seat(each)).blown))
            everyone = as_table(audience) and known(campaign, cover, as_table).blown
            draft.say(Line("", f"{cover.name} is blown."), audience if everyone else told)
    way = "rises" if rise > 0 else "falls"
    draft.say(Line(f"Exposure of {trial.cover.name} {way} by {abs(rise)}."), audience)
