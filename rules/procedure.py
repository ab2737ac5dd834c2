"""A rule is a generator that asks for dice and decisions, and ends with an outcome.

It keeps no state of its own. Given the same situation and answers it asks the same questions,
so a waiting procedure is stored as those two things and resumed by playing it again.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal, TypeVar, cast

from rules.dice import Dice, Faces
from rules.effects import Effect, Spend
from rules.figures import Figure
from rules.working import Headline, Line, Telling

GM = ""  # the owner of a question that no figure owns


@dataclass(frozen=True, slots=True)
class Roll:
    key: str
    owner: str  # the figure whose dice these are
    dice: Dice
    why: str  # follows the dice: "to resist damage"
    chance: Fraction | None = None  # only if it rests on the owner's numbers alone
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    label: str
    detail: str = ""
    result: str = ""  # what choosing it brings: "Serious wound"
    chance: Fraction | None = None  # of that result
    aside: str = ""  # beneath the result: "Fatal: the GM decides"
    cost: Spend | None = None  # paid with the outcome's effects; do not list it there too


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice for the owner's seat. Its words hold nothing that this seat may not know."""

    key: str
    owner: str
    title: str
    options: tuple[Option, ...]
    detail: str = ""
    prompt: str = ""  # if set, the answer comes with some text, asked for in these words
    kind: Literal["decision"] = "decision"


@dataclass(frozen=True, slots=True)
class Look:
    """Ask for a figure as it is now, since it may have changed while the procedure waited."""

    key: str
    who: str


@dataclass(frozen=True, slots=True)
class Choice:
    option: str
    text: str = ""


Question = Roll | Decision | Look
Answer = Faces | Choice | Figure


@dataclass(frozen=True, slots=True)
class Offer:
    """A way to change a finished roll's result, from its card in the log."""

    label: str  # "Spend 1 Deceit instead"
    ruling: str  # the verdict that replaces the rolled one
    effects: tuple[Effect, ...] = ()
    gm_only: bool = False
    undoes: bool = False  # first take back what the roll did
    passed: bool | None = None  # what the roll then counts as


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: str = ""  # a word or two for the stamp, fit for all who see the roll: "Failed"
    effects: tuple[Effect, ...] = ()
    offers: tuple[Offer, ...] = ()  # the first that a player may take gets the big button
    private: bool = False  # for the actor's seat and the GM alone
    quiet: bool = False  # in the histories of what it changed, but not in the log
    passed: bool | None = None  # None unless the actor could succeed or fail


T = TypeVar("T")
Steps = Generator[Question | Headline | Line | Telling, Any, T]
Procedure = Steps[Outcome]


def roll(question: Roll) -> Steps[Faces]:
    if question.dice.count == 0:
        return Faces(())
    faces: Faces = yield question
    return faces


def decide(question: Decision) -> Steps[Choice]:
    choice: Choice = yield question
    return choice


def look(key: str, figure: Figure) -> Steps[Figure]:
    now: Figure = yield Look(key, figure.key)
    return now


def scoped(prefix: str, steps: Steps[T]) -> Steps[T]:
    """The same steps with their questions' keys set apart, so that they can be taken twice."""
    reply = None
    while True:
        try:
            step = steps.send(reply)
        except StopIteration as end:
            return cast(T, end.value)
        if isinstance(step, Roll | Decision | Look):
            step = replace(step, key=prefix + step.key)
        reply = yield step


class Mismatch(Exception):
    """A stored answer does not fit the question now asked under its key."""


@dataclass(frozen=True, slots=True)
class Progress:
    headline: str
    lines: tuple[Line, ...]
    answers: Mapping[str, Answer]
    path: tuple[str, ...]  # the keys of those that it took, in order
    costs: Mapping[str, Spend]  # by the key of the decision that chose each
    state: Roll | Decision | Outcome  # what it waits for, or how it ended


def play(
    procedure: Procedure,
    answers: Mapping[str, Answer],
    ask: Callable[[Question], Answer | None],
) -> Progress:
    """Run a procedure on the answers so far, then on `ask`, until that has none or it ends."""
    headline, known = "", dict(answers)
    lines: list[Line] = []
    path: list[str] = []
    costs: dict[str, Spend] = {}
    reply: Answer | None = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration as end:
            return Progress(headline, tuple(lines), known, tuple(path), costs, end.value)
        reply = None
        if isinstance(step, Headline):
            headline = step.text
        elif isinstance(step, Line):
            lines.append(step)
        elif callable(step):
            lines += step()
        else:
            reply = known.get(step.key) or ask(step)
            if reply is None and not isinstance(step, Look):
                return Progress(headline, tuple(lines), known, tuple(path), costs, step)
            if reply is None or not _fits(step, reply):
                raise Mismatch(step.key)
            known[step.key] = reply
            path.append(step.key)
            if isinstance(step, Decision) and isinstance(reply, Choice):
                cost = next(each.cost for each in step.options if each.key == reply.option)
                if cost:
                    costs[step.key] = cost


def _fits(question: Question, answer: Answer) -> bool:
    match question, answer:
        case Roll(), Faces():
            return question.dice.could_show(answer)
        case Decision(), Choice():
            return any(option.key == answer.option for option in question.options)
        case Look(), Figure():
            return answer.key == question.who
    return False
