"""Shaping any mission's draft, and revealing the briefing of the one under way."""

from collections.abc import Collection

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
from missions.preparing.briefings.stored import Stored
from missions.preparing.drafts.claims import Claims
from missions.preparing.drafts.handing_back import changes_in, release
from missions.preparing.drafts.holds import OBEYED, holds_of
from missions.preparing.drafts.keeping import keep
from missions.preparing.drafts.refitting import refit
from missions.preparing.entries import preparing
from missions.writer.drafts import Fact
from missions.writer.tone import TONES, subjects
from rules.refusal import Refusal
from rules.working import Line


def rewrite_briefing(write: Write, mission: Mission, only: str = "") -> None:
    """Reroll all that is not locked or held. A first draft is whole, or `only` a briefing."""
    _insist_on_a_draft(mission)
    stored = Stored.of(mission)
    if stored.kept:
        raise Refusal(f"{mission.name} has been kept. Reroll one fact at a time, or undo that.")
    jobs.ask(write, mission, scenes=not (stored.chosen or only))


def write_the_rest(write: Write, mission: Mission) -> None:
    """Scenes, a cast and all else for a briefing, which stays as it is once it is revealed."""
    _insist_on_open(mission)
    if not Stored.of(mission).lacks_scenes(mission):
        raise Refusal("There is nothing more to write for this mission.")
    jobs.ask(write, mission, keep=True, scenes=True)


def reroll_fact(write: Write, mission: Mission, name: str) -> None:
    _insist_on_a_draft(mission)
    fact = _fact(mission, name)
    if name in mission.locked:
        raise Refusal(f"{fact.label} is locked. Unlock it first.")
    if why := holds_of(Claims(mission)).get(name):
        raise Refusal(f"{fact.label} is held: {why}.")
    jobs.ask(write, mission, keep=True, but=name)


def lock_fact(write: Write, mission: Mission, name: str, locked: bool = True) -> None:
    _insist_on_a_draft(mission)
    fact = _fact(mission, name)
    if locked != (name in mission.locked):
        headline = f"has a fact {'locked' if locked else 'unlocked'}: {fact.label}"
        event = "fact.locked" if locked else "fact.unlocked"
        draft = preparing(write, mission, event, mission, headline)
        draft.set(mission, join_path("locked", name), locked or None)


def hand_back(write: Write, mission: Mission, name: str) -> None:
    """Have the writer's words put in place of the GM's, so that rerolls change them again."""
    _insist_on_a_draft(mission)
    claims = Claims(mission)
    change = next((each for each in changes_in(claims) if each.id == name), None)
    if change is None or not claims.stored.chosen:
        raise Refusal("You have not rewritten that.")
    headline = f"has the writer’s words again: {change.label}"
    draft = preparing(write, mission, "briefing.handed_back", mission, headline).untold()
    release(draft, claims, change)
    if name in OBEYED:  # the fact is still what the GM typed
        draft.set(mission, join_path("locked", name), None)
    refit(write, mission, afresh=name if name in OBEYED else "", cause=draft.entry.key)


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
        refit(write, mission, restyle=True)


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
        afresh = "" if going == before else "obstacles"
        refit(write, mission, afresh=afresh, cause=draft.entry.key)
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
    keep(draft, mission)
    before = mission.audience
    draft.set(mission, "audience", audience)
    send_slips(draft, mission, "Briefing", already=before)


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
