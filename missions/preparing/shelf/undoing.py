"""Keeping a mission whole through undo, whatever is taken back and in whatever order."""

from typing import Any

from django.db.models import QuerySet

from campaign.log.undo import Reversal
from campaign.log.write import Draft
from campaign.models import Campaign, Change, Entry
from campaign.reading.audiences import GM
from missions.models import Mission, Scene
from rules.refusal import Refusal
from rules.words import counted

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
