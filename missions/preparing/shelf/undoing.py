"""Keeping a mission whole through undo, whatever is taken back and in whatever order."""

from typing import Any

from django.db.models import QuerySet

from campaign.log.undo import Reversal
from campaign.log.write import Draft
from campaign.models import Campaign, Change, Entry
from campaign.models.records import R
from campaign.reading.audiences import GM
from missions.models import Attachment, Clue, Conclusion, Dossier, Force, Mission, Obstacle, Scene
from rules.refusal import Refusal
from rules.words import counted, listed

# What the GM does with a mission only while it runs. It goes back to the shelf without them.
_OF_PLAY = (
    "briefing.revealed",
    "setback.sprung",
    "scene.entered",
    "scene.finished",
    "scene.reopened",
)


def keep_missions_whole(reversal: Reversal, **signal: Any) -> None:
    flips, campaign = reversal.flips, reversal.write.campaign
    flipped = (flips.undone | flips.restored).values()
    named = {key for entry in flipped for key in entry.subjects.split()}
    named |= {each.record_key for each in reversal.changes if each.record_type == Mission.type_name}
    # The filter is in Python, as an undone import may name thousands.
    keys = named.intersection(_missions(campaign).values_list("key", flat=True))
    if not keys:
        return
    _warn_of_hidden_followers(reversal, keys)
    for change in list(reversal.changes):
        if change.record_key in keys and change.entry.key in flips.undone:
            if change.path == "started":
                _take_play_along(reversal, change)
            elif change.verb == Change.Verb.CREATE:
                _warn_of_scenes(reversal, change)
    _warn_of_later_work(reversal)
    _warn_of_later_leads(reversal)
    _warn_of_later_files(reversal)

    quiet = all(each.quiet for each in flipped)
    faults = _faults(campaign, keys)

    def finish(draft: Draft) -> None:
        draft.entry.quiet |= quiet  # undoing preparing is preparing too
        for fault in sorted(_faults(campaign, keys) - faults):
            raise Refusal(fault)

    reversal.afterwards.append(finish)


def _warn_of_hidden_followers(reversal: Reversal, keys: set[str]) -> None:
    """The undo itself warns only of later entries that are in the log."""
    taken = reversal.flips.taken
    later = [
        each
        for each in taken
        if each.quiet and not each.cause and each.tap != taken[0].tap and each.subject_key in keys
    ]
    if later:
        reversal.warn("Later preparing rests on it, and is undone too.", later)


def _take_play_along(reversal: Reversal, start: Change) -> None:
    played = Entry.objects.filter(
        campaign=reversal.write.campaign,
        event__in=_OF_PLAY,
        stamp__gt=start.stamp,
        subjects__contains=start.record_key,
        undone=False,
    )
    later = [each for each in played if each.key not in reversal.flips.undone]
    for entry in later:
        reversal.flips.take(entry)
    reversal.load()
    if told := [each for each in later if not each.quiet]:
        reversal.warn("The mission goes back on the shelf unplayed, so this is undone too.", told)


def _warn_of_scenes(reversal: Reversal, creation: Change) -> None:
    mission = reversal.records[creation.record_key]
    assert isinstance(mission, Mission)
    scenes = Scene.objects.filter(mission=mission, archived=False).values_list("key", flat=True)
    if added := [key for key in scenes if key not in reversal.records]:
        reversal.warn(f"{mission.name} is removed, with {counted(len(added), 'scene')}.")


def _warn_of_later_work(reversal: Reversal) -> None:
    """One undo takes a whole pasted list, with whatever its scenes have been given since."""
    if not (scenes := _unmade(reversal, Scene)):
        return
    edits = Change.objects.to(reversal.write.campaign.pk, scenes, *Scene.searched).meant()
    written = edits.filter(entry__undone=False).values_list("record_key", "entry__key")
    worked_on = {scene for scene, entry in written if entry not in reversal.flips.undone}
    for model in (Obstacle, Clue, Force, Attachment):
        parts = model._default_manager.filter(scene__in=scenes.values(), archived=False)
        held = parts.values_list("scene__key", "key")
        worked_on |= {scene for scene, part in held if part not in reversal.records}
    in_order = sorted(scenes.values(), key=lambda each: each.position)
    if names := [each.name for each in in_order if each.key in worked_on]:
        reversal.warn(f"What you have since added to {listed(names)} is removed too.")


def _warn_of_later_leads(reversal: Reversal) -> None:
    """The first clue to a conclusion makes it, so its undo takes that from the other clues."""
    for conclusion in _unmade(reversal, Conclusion).values():
        clues = conclusion.leads.filter(archived=False).values_list("key", flat=True)
        if later := [key for key in clues if key not in reversal.records]:
            left = counted(len(later), "other clue")
            reversal.warn(f"“{conclusion.name}” is removed, so {left} will point nowhere.")


def _warn_of_later_files(reversal: Reversal) -> None:
    """Undoing what kept a written mission takes its cast off file again."""
    if not (dossiers := _unmade(reversal, Dossier)):
        return
    paths = (*Dossier.kinds, "audience", "character")
    edits = Change.objects.to(reversal.write.campaign.pk, dossiers, *paths).meant()
    standing = edits.filter(entry__undone=False).values_list("record_key", "entry__key")
    worked_on = {key for key, entry in standing if entry not in reversal.flips.undone}
    if names := sorted(dossiers[key].name for key in worked_on):
        reversal.warn(f"What you have since added to {listed(names)} is taken off file too.")


def _unmade(reversal: Reversal, model: type[R]) -> dict[str, R]:
    """By key, the records of a type that this undo takes away by undoing their making."""
    made = (
        reversal.records[each.record_key]
        for each in reversal.changes
        if each.verb == Change.Verb.CREATE and each.entry.key in reversal.flips.undone
    )
    return {each.key: each for each in made if isinstance(each, model) and not each.archived}


def _faults(campaign: Campaign, keys: set[str]) -> set[str]:
    """The words of a refusal for each mission whose entries do not add up."""
    faults = set()
    for mission in _missions(campaign).filter(key__in=keys):
        running = mission.key == campaign.state.mission
        ways = [running, bool(mission.put_aside_in), mission.ended is not None]
        if any(ways) and mission.archived:
            faults.add(f"{mission.name} cannot be both removed and played. Undo the later first.")
        elif sum(ways) > 1 or (any(ways) and mission.started is None):
            faults.add(f"{mission.name} has been run or resumed since. Undo that first.")
        elif mission.started is None and mission.audience != GM and not mission.archived:
            faults.add(f"{mission.name} is back on the shelf. Run it first.")
    return faults


def _missions(campaign: Campaign) -> QuerySet[Mission]:
    return Mission.objects.filter(campaign=campaign)
