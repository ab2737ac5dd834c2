"""Handing a clue to the team or to one agent, and taking it back."""

import re
from typing import Any

from campaign.log.undo.reversals import Reversal
from campaign.log.write import Write
from campaign.models import Change, Seat
from campaign.models.records import join_path
from campaign.reading.audiences import TABLE, only
from characters.models import Character
from missions.files.reports.operations import hand_out
from missions.models import Clue
from missions.models.clues import TEAM
from missions.preparing.entries import preparing
from rules.refusal import Refusal


def give_clue(write: Write, clue: Clue, agent: Character | None = None) -> None:
    """With no agent it goes to every player who lacks it, whether or not they are here tonight.

    An agent whom the GM runs has no seat to hold a copy, so only the clue notes that they found it.
    """
    clue.refresh_from_db()
    report, finder = clue.report, agent.key if agent else TEAM
    if clue.mission.key != write.campaign.state.mission:
        raise Refusal("A clue can be given only while its mission is running.")
    if clue.gone:
        raise Refusal("That clue has been removed.")
    everyone = _readers(write, agent)
    readers = [each for each in everyone if not report.held_by(each)]
    name = agent.name if agent else "The team"
    if not readers and finder in clue.found_by:
        raise Refusal(f"{name} already has that clue.")
    draft = write.entry(
        "clue.given",
        name,
        _finding(report.name),
        about=[report.key, clue.key, clue.mission.key, agent.key if agent else ""],
        audience=only(agent.keeper) if agent else TABLE,
    )
    if finder == TEAM and not clue.team_has_it:
        # Whoever had it first gets the team's copy too, and so keeps it if theirs is undone.
        hand_out(draft, report, [each for each in everyone if each not in readers], slip="")
    # Logged even when it is already so, or undoing an earlier giving would clear it.
    draft.set(clue, join_path("found_by", finder), True, always=True)
    hand_out(draft, report, readers, slip="Clue found")


def take_back(write: Write, clue: Clue) -> None:
    """Every copy goes, passed on or not, and the clue waits in its scene again."""
    clue.refresh_from_db()
    draft = preparing(write, clue.mission, "clue.taken_back", clue, "is taken back")
    draft.entry.quiet = False  # players lose something, even if the mission is put aside
    for copy in clue.report.held:
        draft.archive(copy)
    for finder in list(clue.found_by):
        draft.set(clue, join_path("found_by", finder), None)
    draft.untold().set(clue.report, "exposed", False)
    draft.discard_if_empty()


def warn_of_holders(reversal: Reversal, **signal: Any) -> None:
    """Undoing the making of a clue, or the import of its mission, takes its report along."""
    undone = reversal.flips.undone
    for change in reversal.changes:
        clue = reversal.records[change.record_key]
        unmade = change.verb == Change.Verb.CREATE and change.entry.key in undone
        if unmade and isinstance(clue, Clue) and not clue.report.archived and clue.report.held:
            reversal.warn(f"Players hold the clue “{clue}”, and will lose it.")


def _readers(write: Write, agent: Character | None) -> list[Seat]:
    players = write.campaign.seats.players()
    return [each for each in players if agent is None or each.pk == agent.player_id]


def _finding(title: str) -> str:
    """A title such as "A cap" can follow the verb, but not "Uschi saw him" or "A porter: “Go.”"."""
    if re.match(r"(?i)(an?|the) (?!.*: [“\"])", title):
        return f"finds {title[0].lower()}{title[1:]}"
    return f"finds a clue: {title}"
