"""A mission's clues as its GM sees them, and where they lead."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Seat
from campaign.models.seats import players_of
from campaign.texts.sources import Text
from characters.models import Character
from missions.models import Clue, Conclusion, Mission
from missions.models.clues import TEAM


@dataclass(frozen=True)
class ClueRow:
    key: str
    report: str  # its key
    title: str
    text: Text
    false: bool
    pictured: bool
    scene: str  # the key of the one that it is found in, if any
    scene_name: str
    target: str  # the key of the scene or conclusion that it points to, if any
    target_name: str
    found: bool
    holders: str  # "The team has it"
    spent: bool  # there is nobody left to give it to


def leads_held(mission: Mission) -> Counter[str]:
    """How many clues the team has found to each scene and conclusion, by its key. One query."""
    pointing = Clue.standing(mission).filter(Clue.given())
    pairs = pointing.values_list("leads_to__key", "conclusion__key")
    return Counter(key for pair in pairs for key in pair if key)


def unfound_conclusions(mission: Mission) -> list[Conclusion]:
    """Those to which the team has no true clue. One that only lies point to is a red herring."""
    clues = Clue.standing(mission).exclude(conclusion=None)
    true = clues.filter(report__false=False)
    found = set(true.filter(Clue.given()).values_list("conclusion", flat=True))
    herrings = set(clues.values_list("conclusion", flat=True))
    herrings -= set(true.values_list("conclusion", flat=True))
    return list(mission.conclusions.filter(archived=False).exclude(pk__in=found | herrings))


def loaded(clues: QuerySet[Clue]) -> list[Clue]:
    related = clues.select_related("report", "scene", "leads_to", "conclusion")
    return list(related.prefetch_related("report__copies", "report__attachments"))


def rows_of(clues: Iterable[Clue], gm: Seat) -> list[ClueRow]:
    """For clues that were `loaded`."""
    clues = list(clues)
    finders = {key for clue in clues for key in clue.found_by} - {TEAM}
    agents = list(Character.objects.filter(campaign=gm.campaign_id, key__in=finders))
    return [_row(each, gm, agents) for each in clues]


def _row(clue: Clue, gm: Seat, agents: list[Character]) -> ClueRow:
    report, target = clue.report, clue.target
    report.campaign = gm.campaign
    players = players_of(gm.campaign)
    lacking = [each for each in players if not report.held_by(each)]
    if TEAM in clue.found_by:
        but = f", except {_listed([each.name for each in lacking])}" if lacking else ""
        holders = f"The team has it{but}"
    else:
        finders = [each for each in agents if each.key in clue.found_by]
        played = {each.player_id for each in finders}
        others = [each for each in players if each not in lacking and each.pk not in played]
        names = [each.name for each in finders] + [each.name for each in others]
        holders = f"{_listed(names)} {'has' if len(names) == 1 else 'have'} it" if names else ""
    return ClueRow(
        key=clue.key,
        report=report.key,
        title=report.name,
        text=report.text_for("text", gm),
        false=report.false,
        pictured=any(not each.archived for each in report.attachments.all()),
        scene=clue.scene.key if clue.scene else "",
        scene_name=clue.scene.name if clue.scene else "",
        target=target.key if target else "",
        target_name=target.name if target else "",
        found=bool(clue.found_by or report.held),
        holders=holders,
        spent=TEAM in clue.found_by and not lacking,
    )


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
