"""What comes back from the campaign's past. A mission takes up one thing at most, and uses it."""

from collections.abc import Iterator, Sequence

from missions.writer.circumstances import Circumstances, Past
from missions.writer.dealer import Dealer
from missions.writer.facts import Facts, History
from missions.writer.tone import Tone
from rules.words import fold

CHANCE_OF_RETURN = 1 / 2
REST = 2  # missions or rerolls, before the same sort of thing comes back again


def choose_history(dealer: Dealer, possible: Sequence[History], seen: Sequence[Facts]) -> History:
    lately = {facts.history.sort for facts in seen[:REST] if facts.history}
    sorts = sorted({each.sort for each in possible} - lately)
    if not sorts or dealer.rng.random() >= CHANCE_OF_RETURN:
        return History()
    sort = dealer.rng.choice(sorts)
    deck = {each.model_dump_json(): each for each in possible if each.sort == sort}
    used = (facts.history.model_dump_json() for facts in seen if facts.history)
    return deck[dealer.word(deck, used)]


def agrees(history: History, facts: Facts, tone: Tone) -> bool:
    """Whether it leaves alone the villain, contact and organisation that these facts have."""
    if history.hunter and facts.organisation:
        return any(
            is_called(row.text, history.hunter)
            for row in tone.organisations
            if row.key == facts.organisation
        )
    pairs = ((history.villain, facts.villain), (history.contact, facts.contact))
    return all(old.full == new.full for old, new in pairs if old and new)


def is_called(organisation: str, name: str) -> bool:
    return fold(organisation).removeprefix("the ") == fold(name).removeprefix("the ")


def histories(
    tone: Tone, dealer: Dealer, circumstances: Circumstances, past: Sequence[Facts]
) -> Iterator[History]:
    """All that could come back. `past` has the facts of each of the campaign's earlier missions."""
    yield from (History(thread=_line(each)) for each in circumstances.threads)
    yield from (History(hunter=_line(each)) for each in circumstances.hunters)
    for each in circumstances.covers:
        yield History(cover=_line(each.cover), agent=_line(each.agent), secret=not each.known)
    for age, mission in enumerate(circumstances.past):
        if mission.title.strip():
            yield from _left_by(mission, past[age], past[:age], tone, dealer)


def _left_by(
    mission: Past, facts: Facts, since: Sequence[Facts], tone: Tone, dealer: Dealer
) -> Iterator[History]:
    title = _line(mission.title)
    # Only someone's latest appearance says how things stand with them.
    seen_since = {person.full for later in since for person in later.people.values()}
    if mission.contact_known and facts.contact and facts.contact.full not in seen_since:
        yield History(title=title, contact=facts.contact)
    if facts.villain and facts.villain.full in seen_since:
        return
    employers = {row.key for row in dealer.allowed(tone.organisations)}
    if mission.villain_escaped and facts.villain and facts.organisation in employers:
        yield History(title=title, villain=facts.villain)

    rows = (
        row
        for each in tone.mission_types
        for row in (each, *each.objectives, *each.stakes, *each.subjects)
    )
    about = {facts.mission_type, facts.objective}
    about |= {facts.matter.stake, facts.matter.role} if facts.matter else set()
    undone = History(title=title, objective=_line(mission.objective))
    still_open = mission.unfinished and all(undone != later.history for later in since)
    if (
        still_open
        and undone.objective
        and not any(row.key in about and row.tags & dealer.struck for row in rows)
    ):
        yield undone


def _line(text: str) -> str:
    return " ".join(text.split())
