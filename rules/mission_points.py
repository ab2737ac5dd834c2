"""Mission Points: Insight, Deceit and Tech, spent in place of a roll. Any game can borrow them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.actions import Action, Form, H, Inputs, Preview, Situation, Text, Way
from rules.catalogue import catalogue_field, did_you_mean, near_matches
from rules.effects import Effect, Give, Spend, Start, lift
from rules.fate import require_in_play
from rules.figures import Figure, Gear, Phase, gear_named
from rules.house import House
from rules.procedure import GM, Decision, Offer, Option, Outcome, Procedure, decide
from rules.refusal import Refusal
from rules.sheets import Budget, PoolRule, Reference
from rules.working import Headline, Line, Term, result

PoolName = Literal["insight", "deceit", "tech"]
INSIGHT, DECEIT, TECH = "insight", "deceit", "tech"
LABELS = {INSIGHT: "Insight", DECEIT: "Deceit", TECH: "Tech"}
POOLS = tuple(PoolRule(name, label, "spend") for name, label in LABELS.items())
STARTING_POINTS = 10

_HELP = {
    INSIGHT: "Find something out, with no roll: a weak spot, a motive, a way in.",
    DECEIT: "Have someone believe you, with no roll.",
    TECH: "Produce the gadget that the job needs.",
}
_PROMPTS = {INSIGHT: "Question for the GM", DECEIT: "What for", TECH: "Gadget"}


@dataclass(frozen=True, slots=True)
class Purchase:
    key: str
    price: int
    what: str = ""


_WORKSHOP = (
    Purchase("ordinary", 1, "an ordinary gadget"),
    Purchase("advanced", 2, "an advanced or large gadget"),
)
_POCKET = (Purchase("small", 1, "a small gadget"),)


def purchases(house: House, pool: str, phase: Phase) -> tuple[Purchase, ...]:
    """What a pool buys at the moment, the cheapest first."""
    if pool == INSIGHT:
        return (Purchase(pool, house.point_prices.insight),)
    if pool == DECEIT:
        return (Purchase(pool, house.point_prices.deceit),)
    return _POCKET if phase in (Phase.MISSION_TIME, Phase.WRAPPING_UP) else _WORKSHOP


def instead_of_failing(
    situation: Situation[House], fitting: str, ruling: str, effects: tuple[Effect, ...] = ()
) -> tuple[Offer, ...]:
    """An offer from each pool that can pay to replace a failed roll, the fitting one first."""
    if situation.final:
        return ()
    actor, offers = situation.actor, []
    for pool in sorted(LABELS, key=lambda name: name != fitting):
        price = purchases(situation.house, pool, situation.phase)[0].price
        if pool in actor.pools and actor.points(pool) >= price:
            label = f"Spend {price} {LABELS[pool]} instead"
            offers.append(
                Offer(label, ruling, (Spend(actor.key, pool, price), *effects), passed=True)
            )
    return tuple(offers)


def bought_with(offer: Offer) -> str:
    """The headline for taking one of those offers."""
    price = next(each for each in offer.effects if isinstance(each, Spend) and each.pool in LABELS)
    return f"spends {price.amount} {LABELS[price.pool]} in place of the roll"


def budget(figure: Figure) -> tuple[Budget, ...]:
    """For the point-buy; nothing, at a table that plays without."""
    split = [pool.maximum or 0 for name, pool in figure.pools.items() if name in LABELS]
    return (Budget("Mission Points", sum(split), STARTING_POINTS),) if split else ()


def reference(house: House) -> tuple[Reference, ...]:
    prices = house.point_prices
    table = Reference(
        "Mission Points",
        ("Pool", "Use", "Price"),
        (
            ("Insight (Phelps)", _HELP[INSIGHT], f"{prices.insight} (house rule)"),
            ("Deceit (Hand)", _HELP[DECEIT], f"{prices.deceit} (house rule)"),
            *(("Tech (Barney)", f"In Prep Time, {buy.what}.", str(buy.price)) for buy in _WORKSHOP),
            *(("Tech (Barney)", f"In Mission Time, {b.what}.", str(b.price)) for b in _POCKET),
        ),
        "A point takes the place of a roll, even a failed one, but never of damage. House rule: "
        "a new mission refills the pools, and gadgets are handed back when it ends.",
    )
    return (table,) if house.mission_points else ()


class SpendInputs(Inputs):
    text: str = ""


class SpendPoints(Action[H, SpendInputs]):
    key = "spend"
    inputs = SpendInputs
    rolls = False

    def __init__(self, gadgets: Callable[[H], Sequence[Gear]], ends: Sequence[str] = ()) -> None:
        """`ends` names the conditions that the game ends whenever a figure acts."""
        self.gadgets = gadgets
        self.ends = ends

    def form(self, situation: Situation[H], subject: str) -> Form:
        label = _label(subject)
        known = self.gadgets(situation.house) if subject == TECH else ()
        text = catalogue_field("text", _PROMPTS[subject], known)
        return Form(f"Spend {label}", (text,), _HELP[subject])

    def preview(self, situation: Situation[H], inputs: SpendInputs) -> Preview:
        label, terms = _label(inputs.subject), self._about_gadget(situation.house, inputs)
        return Preview(
            tuple(
                Way(f"Spend {_bill(buy, label)}", buy.key, terms)
                for buy in purchases(situation.house, inputs.subject, situation.phase)
            )
        )

    def _about_gadget(self, house: H, inputs: SpendInputs) -> tuple[Term, ...]:
        """So that no point goes on a near name, which has no rules, without a word."""
        near = near_matches(self.gadgets(house), inputs.text.strip())
        return (Term(did_you_mean(near)),) if near and inputs.subject == TECH else ()

    def run(self, situation: Situation[H], inputs: SpendInputs) -> Procedure:
        require_in_play(situation)
        actor, pool, text = situation.actor, inputs.subject, inputs.text.strip()
        label = _label(pool)
        on_sale = purchases(situation.house, pool, situation.phase)
        buy = next((each for each in on_sale if inputs.way in ("", each.key)), None)
        if buy is None:
            raise Refusal(f"{label} cannot buy that in this phase of the mission.", "way")
        if pool not in actor.pools or actor.points(pool) < buy.price:
            has = actor.points(pool) or "none"
            raise Refusal(f"That takes {buy.price} {label}, and {actor.name} has {has}.")

        deed = f"spends {_bill(buy, label)}"
        yield Headline(deed)
        if text and pool != INSIGHT:  # a question is shown with its answer, which may be private
            yield Line(text)
        if pool != DECEIT or not text:  # a lie can run to more than a result has room for
            yield result(deed, text if pool == TECH else "")
        effects: list[Effect] = [Spend(actor.key, pool, buy.price), *lift(actor, *self.ends)]
        if pool == TECH:
            effects.append(Give(actor.key, self._gadget(situation.house, text)))
        elif pool == INSIGHT and text:
            effects.append(Start(actor.key, AnswerInsight.key, {"text": text}))
        return Outcome(effects=tuple(effects))

    def _gadget(self, house: H, name: str) -> Gear:
        return replace(gear_named(self.gadgets(house), name or "Gadget"), gadget=True)


class AnswerInsight(Action[House, SpendInputs]):
    """Apart from the spend, so that the point goes at once and the answer can be private."""

    key = "insight_answer"
    inputs = SpendInputs
    rolls = False
    gm_only = True
    button = "Answer"
    fixed_form = Form("Answer an Insight", (Text("text", "Question"),))

    def run(self, situation: Situation[House], inputs: SpendInputs) -> Procedure:
        yield Headline("has an insight")
        choice = yield from decide(_how_to_answer(situation.actor, inputs.text))
        if inputs.text:
            yield Line(inputs.text, lead="Question:", role="question")
        # Words typed before "Answered aloud" was tapped were not meant for the log.
        if choice.option == "aloud":
            yield Line("Answered aloud.")
        elif choice.text.strip():
            yield Line(choice.text.strip(), lead="Answer:", role="answer")
        return Outcome(private=choice.option == "private")


def _how_to_answer(asker: Figure, question: str) -> Decision:
    options = (
        Option("private", f"Tell {asker.name} only"),
        Option("table", "Tell the table"),
        Option("aloud", "Answered aloud"),
    )
    return Decision("answer", GM, f"What does {asker.name} learn?", options, question, "Answer")


def _label(pool: str) -> str:
    if pool not in LABELS:
        raise Refusal("Mission Points are Insight, Deceit or Tech.", "subject")
    return LABELS[pool]


def _bill(buy: Purchase, label: str) -> str:
    return f"{buy.price} {label} on {buy.what}" if buy.what else f"{buy.price} {label}"
