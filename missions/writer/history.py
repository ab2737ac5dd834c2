"""What comes back from earlier missions."""

from collections.abc import Iterator, Sequence

from missions.writer.briefing import Past
from missions.writer.dealer import Dealer
from missions.writer.facts import Facts, History
from missions.writer.tone import Tone

CHANCE_OF_RETURN = 1 / 3


def choose_history(
    tone: Tone, dealer: Dealer, kept: Facts, past: Sequence[tuple[Past, Facts]]
) -> History:
    threads = list(_open_threads(tone, dealer, kept, past))
    if threads and dealer.rng.random() < CHANCE_OF_RETURN:
        return dealer.rng.choice(threads)
    return History()


def _open_threads(
    tone: Tone, dealer: Dealer, kept: Facts, past: Sequence[tuple[Past, Facts]]
) -> Iterator[History]:
    employers = {row.key for row in dealer.allowed(tone.world.organisations)}
    if kept.organisation:
        employers &= {kept.organisation}
    rows = [
        row
        for kind in tone.mission_types
        for row in (kind, *kind.objectives, *kind.stakes, *kind.subjects)
    ]
    struck = {row.key for row in rows if row.tags & dealer.struck}
    for age, (mission, facts) in enumerate(past):
        title, since = " ".join(mission.title.split()), [later for _, later in past[:age]]
        if not title:
            continue
        # Only a villain's latest appearance says how things stand with them.
        if facts.villain and any(facts.villain == new.villain for new in since):
            continue
        at_large = mission.villain_escaped and facts.organisation in employers
        if at_large and kept.villain in (None, facts.villain):
            yield History(title=title, villain=facts.villain)
        thread = History(title=title, objective=" ".join(mission.objective.split()))
        about = {facts.mission_type, facts.objective}
        about |= {facts.matter.stake, facts.matter.role} if facts.matter else set()
        still_open = mission.unfinished and all(thread != new.history for new in since)
        if still_open and thread.objective and not about & struck:
            yield thread
