"""Shaping any mission's briefing, and revealing that of the one under way."""

from collections.abc import Collection
from dataclasses import replace

from campaign.log.write import Write
from campaign.models.records import join_path
from campaign.reading.audiences import GM, TABLE
from campaign.texts.slips.operations import send_slips
from characters.figures import load
from missions.current import deployed, under_way
from missions.files.notices import news
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings import jobs
from missions.preparing.briefings.circumstances import leader_of
from missions.preparing.briefings.stored import WRITTEN, Stored, rewritten
from missions.preparing.entries import preparing
from missions.writer.briefing import Fact
from missions.writer.tone import TONES, subjects
from rules.refusal import Refusal
from rules.working import Line


def rewrite_briefing(write: Write, mission: Mission) -> None:
    """Reroll every fact that is not locked."""
    _insist_on_a_draft(mission)
    jobs.ask(write, mission)


def reroll_fact(write: Write, mission: Mission, name: str) -> None:
    _insist_on_a_draft(mission)
    fact = _fact(mission, name)
    if name in mission.locked:
        raise Refusal(f"{fact.label} is locked. Unlock it first.")
    jobs.ask(write, mission, keep=True, but=name)


def lock_fact(write: Write, mission: Mission, name: str, locked: bool = True) -> None:
    _insist_on_a_draft(mission)
    fact = _fact(mission, name)
    if locked != (name in mission.locked):
        headline = f"has its {fact.label.lower()} {'locked' if locked else 'unlocked'}"
        event = "fact.locked" if locked else "fact.unlocked"
        draft = preparing(write, mission, event, mission, headline)
        draft.set(mission, join_path("locked", name), locked or None)


def hand_back(write: Write, mission: Mission, name: str) -> None:
    """Put the writer's text in place of the GM's, so that rerolls change it again."""
    _insist_on_a_draft(mission)
    if name not in rewritten(mission):
        raise Refusal("You have not rewritten that.")
    stored = Stored.of(mission)
    others = tuple(each for each in stored.rewritten if each != name)
    headline = f"has the writer’s words again: {WRITTEN[name]}"
    draft = preparing(write, mission, "briefing.handed_back", mission, headline).untold()
    draft.set(mission, name, stored.writers(name))
    draft.set(mission, "facts", replace(stored, rewritten=others).as_json())


def choose_style(
    write: Write, tone: str, struck: Collection[str], mission: Mission | None = None
) -> None:
    """Of the briefings already written, only that of `mission` follows it."""
    style = BriefingStyle.of(write.campaign)
    if (tone, set(struck)) == (style.tone, set(style.struck)):
        return
    draft = write.entry("briefing_style.chosen", style, f"take the tone “{TONES[tone]}”")
    if struck:
        draft.say(Line(f"Left out: {'; '.join(subjects()[each] for each in struck)}."), GM)
    if style.pk is None:
        draft.create(style)
    draft.set(style, "tone", tone)
    draft.set(style, "struck", sorted(struck))
    if mission:
        _refit(write, mission, restyle=True)


def choose_team(write: Write, mission: Mission, team: Collection[str], leader: str) -> None:
    _insist_on_open(mission)
    before = deployed(write.campaign, mission)
    going = load(write.campaign, agent=True, archived=False, key__in=team)
    if leader not in (each.key for each in going):
        raise Refusal("The leader must be one of those who go.", "leader")
    names = ", ".join(each.name + " (leader)" * (each.key == leader) for each in going)
    draft = preparing(write, mission, "team.chosen", "The team", "is chosen")
    draft.entry.audience = GM if draft.entry.quiet else mission.audience
    draft.say(Line(names))
    draft.set(mission, "team", " ".join(each.key for each in going))
    draft.set(mission, "leader", leader)
    if draft.changes:
        _refit(write, mission, but="" if going == before else "obstacles")
    else:
        draft.discard()


def reveal_briefing(write: Write) -> None:
    mission = under_way(write.campaign)
    if mission.audience != TABLE:
        _reveal(write, mission, TABLE, "the team")


def reveal_to_leader(write: Write) -> None:
    mission = under_way(write.campaign)
    _insist_on_a_draft(mission)
    leader = leader_of(mission, deployed(write.campaign, mission))
    if leader is None or leader.keepers == GM:
        raise Refusal("No player has the team leader. Choose another leader first.")
    _reveal(write, mission, leader.keepers, f"{leader.name} alone")


def spring_setback(write: Write) -> None:
    mission = under_way(write.campaign)
    if mission.setback_sprung:
        return
    if not mission.setback.strip():
        raise Refusal("Write the Setback first.")
    if mission.audience == GM:
        raise Refusal("Reveal the briefing first.")
    draft = news(write, "setback.sprung", mission, "The Setback", "is sprung", mission.audience)
    draft.say(Line(mission.setback, role="markdown"), mission.audience)
    draft.set(mission, "setback_sprung", True)


def _reveal(write: Write, mission: Mission, audience: str, whom: str) -> None:
    if not (mission.tape.strip() or mission.objective.strip()):
        raise Refusal("The briefing is still empty.")
    title = mission.name if mission.title else "The briefing"
    draft = news(write, "briefing.revealed", mission, title, f"is revealed to {whom}", audience)
    draft.say(Line(mission.objective, role="markdown"), audience)
    if leader := leader_of(mission, deployed(write.campaign, mission)):
        draft.set(mission, "leader", leader.key)
    before = mission.audience
    draft.set(mission, "audience", audience)
    send_slips(draft, mission, "Briefing", already=before)


def _refit(write: Write, mission: Mission, but: str = "", *, restyle: bool = False) -> None:
    """Have a draft written again for a new team or style, from the same facts where they fit."""
    mission.refresh_from_db()
    if mission.is_draft and mission.facts:
        jobs.ask(write, mission, keep=True, but=but, restyle=restyle)


def _insist_on_open(mission: Mission) -> None:
    mission.refresh_from_db()
    if mission.ended is not None:
        raise Refusal(f"{mission.name} is closed.")


def _insist_on_a_draft(mission: Mission) -> None:
    _insist_on_open(mission)
    if mission.audience != GM:
        raise Refusal("The briefing has been revealed. Edit it instead.")


def _fact(mission: Mission, name: str) -> Fact:
    found = Stored.of(mission).fact(name)
    if found is None:
        raise Refusal("This briefing has no such fact.")
    return found
