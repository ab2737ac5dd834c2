"""What really happened, who had a part in it, and what happens next. All of it is the GM's."""

from dataclasses import dataclass
from random import Random

from missions.outlines import Clock
from missions.writer.cases import Case
from missions.writer.dealer import find
from missions.writer.facts import WITNESSES
from missions.writer.phrasing import days_ago
from missions.writer.rows import Event, Part
from rules.words import listed

MOST_CAST = 7  # any other witness is described in their scene alone


@dataclass(frozen=True)
class Figure:
    """One of the cast."""

    name: str
    job: str
    want: str
    manner: str
    knows: str
    suspicion: str = ""  # why they look guilty, and what lies behind that

    @property
    def sketch(self) -> str:
        parts = {
            "Wants": self.want,
            "Manner": self.manner,
            "Knows": self.knows,
            "Looks guilty": self.suspicion,
        }
        return " ".join(f"**{label}:** {_closed(text)}" for label, text in parts.items() if text)


def conclusion_of(case: Case) -> str:
    return case.confide(case.secret.text if case.secret else "{culprit.full} is {traitor}")


def tells_of(case: Case) -> dict[str, list[str]]:
    """What can be said of each suspect. Every two share one thing, so the list betrays nobody."""
    keys = (*case.facts.clues["tells"], *case.facts.clues["decoys"])
    first, second = (each for each in case.suspects if each != case.facts.truth)
    hands = {case.facts.truth: (0, 1, 2), first: (0, 3, 4), second: (1, 3, 5)}
    return {
        name: [find(case.tone.tells, keys[each]).text for each in hand]
        for name, hand in hands.items()
    }


def truth_of(case: Case) -> str:
    events: list[tuple[Event, str]] = [(each, "") for each in case.own.events]
    events += [(row.event, name) for name, row in case.scenes.items() if row.event]
    events.append(((case.secret or case.betrayal).event, ""))
    events += [(case.echo.event, "")] if case.echo else []
    events.append((Event(days=1, text=case.line("rounds")), ""))
    timeline: dict[str, list[str]] = {}
    unmet = ["villain", "runner"]  # each is named in full the first time
    for event, scene in sorted(events, key=lambda each: -each[0].days):
        line = event.text
        for part in [each for each in unmet if f"{{{each}." in line]:
            line = line.replace(f"{{{part}.name}}", f"{{{part}.full}}", f"{part}.full" not in line)
            unmet.remove(part)
        timeline.setdefault(days_ago(event.days), []).append(case.confide(line, scene))
    lines = (f"- **{when}.** {' '.join(told)}" for when, told in timeline.items())
    return "\n\n".join(
        (f"**{conclusion_of(case)}.** {_how_to_tell(case)}".strip(), "\n".join(lines))
    )


def _how_to_tell(case: Case) -> str:
    if not case.suspects:
        return ""
    (culprit, tells), (first, _), (second, _) = tells_of(case).items()
    said = listed(case.say(each, sentence=False, suspect=case.people[culprit]) for each in tells)
    return (
        f"The three clues show someone who {said}. Only the first also fits"
        f" {case.people[first].name}, and only the second fits {case.people[second].name}."
    )


def clock_of(case: Case) -> Clock:
    steps = (f"{number}. {case.confide(step)}" for number, step in enumerate(case.own.steps, 1))
    return Clock(case.say(case.own.clock), len(case.own.steps), note="\n".join(steps))


def figures_of(case: Case) -> dict[str, Figure]:
    """Everyone, by their part, the chief ones first."""
    tone, people = case.tone, case.people
    allowed = [row.text for row in tone.contacts if not row.tags & case.circumstances.struck]
    wants = {
        "runner": find(tone.runners, people["runner"].part).want,
        "contact": Random(people["contact"].full).choice(allowed),
    }
    parts: dict[str, tuple[Part, str]] = {name: (part, "") for name, part in case.own.parts.items()}
    parts |= {WITNESSES[stage]: (lead.witness, stage) for stage, lead in case.leads.items()}
    figures = {}
    for name, person in people.items():
        if name in case.suspects:
            figures[name] = _suspect(case, name)
            continue
        part, scene = parts[name]
        want = person.want or case.confide(part.want or wants[name], scene)
        figures[name] = Figure(
            person.full, person.job, want, person.manner, case.confide(part.knows, scene)
        )
    return figures


def _suspect(case: Case, name: str) -> Figure:
    person, row, guilty = case.people[name], case.suspects[name], name == case.facts.truth
    want = case.confide(case.betrayal.text if guilty else row.want, suspect=person)
    looks = case.confide(f"{row.text} {row.because}", suspect=person)
    if guilty:
        knows = case.confide("That {culprit.he} is {traitor}, and that {runner.name} can prove it")
        looks += " That is true, and makes good cover."
    else:
        (other,) = (case.people[e] for e in case.suspects if e not in (name, case.facts.truth))
        knows = f"The innocent reason why {other.name} looks guilty, but has promised not to tell"
    return Figure(person.full, person.job, person.want or want, person.manner, knows, looks)


def _closed(text: str) -> str:
    return text if text.endswith((".", "!", "?", ".”", "?”", "!”")) else f"{text}."
