"""Telling the log what a roll, or a change of mind about one, has done to a cover."""

from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Campaign, Change, Entry
from campaign.reading.audiences import admits, only
from missions.models import Cover, Trial
from missions.tradecraft.covers.exposure import as_gm, as_seat, as_table, known, load_covers
from rules.working import Line, result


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
    if roll.passed:
        draft.say(result(f"passes as {cover.name}", "The cover holds"), trial.audience_of())
    elif trial.cost:
        deed, told = f"fails to pass as {cover.name}", trial.audience_of()
        draft.say(result(deed, f"Exposure rises by {trial.cost}", harm=True), told)
        if blown_to := _knowing_it_blown(campaign, cover, told):
            draft.say(result(deed, "The cover is blown", harm=True), blown_to)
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
    audience, way = trial.audience_of(), "rises" if rise > 0 else "falls"
    if rise > 0:
        tell_if_blown(draft, trial.cover, audience)
    draft.say(Line(f"Exposure of {trial.cover.name} {way} by {abs(rise)}."), audience)


def tell_if_blown(draft: Draft, cover: Cover, audience: str) -> None:
    if told := _knowing_it_blown(draft.write.campaign, cover, audience):
        draft.say(Line("", f"{cover.name} is blown."), told)


def _knowing_it_blown(campaign: Campaign, cover: Cover, audience: str) -> str:
    """Those of an audience who can tell that it is blown, or "" if it is not.

    A player who has missed a secret failure may still believe in it.
    """
    loaded = next(iter(load_covers(campaign, pk=cover.pk)), None)
    if loaded is None or not known(campaign, loaded, as_gm).blown:
        return ""
    if as_table(audience) and known(campaign, loaded, as_table).blown:
        return audience
    seats = (each for each in campaign.seats.all() if admits(audience, each))
    return only(*(each for each in seats if known(campaign, loaded, as_seat(each)).blown))
