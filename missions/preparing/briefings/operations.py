"""Shaping and revealing the briefing of the mission under way."""

from collections.abc import Collection
from dataclasses import replace

from campaign.log.write import Write
from campaign.models.records import join_path
from campaign.reading.audiences import GM, TABLE
from campaign.texts.slips.operations import send_slips
from characters.figures import load
from missions.current import current_mission, deployed, under_way
from missions.files.notices import news
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings import jobs
from missions.preparing.briefings.circumstances import leader_of
from missions.preparing.briefings.stored import WRITTEN, Stored, rewritten
from missions.writer.briefing import Fact
from missions.writer.tone import TONES, subjects
from rules.refusal import Refusal
from rules.working import Line


def rewrite_briefing(write: Write) -> None:
    """Reroll every fact that is not locked."""
    jobs.ask(write, _still_a_draft(write))


def reroll_fact(write: Write, name: str) -> None:
    mission = _still_a_draft(write)
    fact = _fact(mission, name)
    if name in mission.locked:
        raise Refusal(f"{fact.label} is locked. Unlock it first.")
    jobs.ask(write, mission, keep=True, but=name)


def lock_fact(write: Write, name: str, locked: bool = True) -> None:
    mission = _still_a_draft(write)
    fact = _fact(mission, name)
    if locked != (name in mission.locked):
        headline = f"has its {fact.label.lower()} {'locked' if locked else 'unlocked'}"
        draft = write.entry("fact.locked" if locked else "fact.unlocked", mission, headline)
        draft.set(mission, join_path("locked", name), locked or None)


def hand_back(write: Write, name: str) -> None:
    """Put the writer's text in place of the GM's, so that rerolls change it again."""
    mission = _still_a_draft(write)
    if name not in rewritten(mission):
        raise Refusal("You have not rewritten that.")
    stored = Stored.of(mission)
    others = tuple(each for each in stored.rewritten if each != name)
    draft = write.entry(
        "briefing.handed_back", mission, f"has the writer’s words again: {WRITTEN[name]}"
    ).untold()
    draft.set(mission, name, stored.writers(name))
    draft.set(mission, "facts", replace(stored, rewritten=others).as_json())


def choose_style(write: Write, tone: str, struck: Collection[str]) -> None:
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
    _refit(write)


def choose_team(write: Write, team: Collection[str], leader: str) -> None:
    mission = under_way(write.campaign)
    before = deployed(write.campaign, mission)
    going = load(write.campaign, agent=True, archived=False, key__in=team)
    if leader not in (each.key for each in going):
        raise Refusal("The leader must be one of those who go.", "leader")
    names = ", ".join(each.name + " (leader)" * (each.key == leader) for each in going)
    draft = write.entry(
        "team.chosen", "The team", "is chosen", about=[mission.key], audience=mission.audience
    )
    draft.say(Line(names))
    draft.set(mission, "team", " ".join(each.key for each in going))
    draft.set(mission, "leader", leader)
    if draft.changes:
        _refit(write, but="" if going == before else "obstacles")
    else:
        draft.discard()


def reveal_briefing(write: Write) -> None:
    mission = under_way(write.campaign)
    if mission.audience != TABLE:
        _reveal(write, mission, TABLE, "the team")


def reveal_to_leader(write: Write) -> None:
    mission = _still_a_draft(write)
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


def _refit(write: Write, but: str = "") -> None:
    """Have a draft written again for a new team or style, from the same facts where they fit."""
    mission = current_mission(write.campaign)
    if mission and mission.audience == GM and mission.facts:
        jobs.ask(write, mission, keep=True, but=but)


def _still_a_draft(write: Write) -> Mission:
    mission = under_way(write.campaign)
    if mission.audience != GM:
        raise Refusal("The briefing has been revealed. Edit it instead.")
    return mission


def _fact(mission: Mission, name: str) -> Fact:
    found = Stored.of(mission).fact(name)
    if found is None:
        raise Refusal("This briefing has no such fact.")
    return found
