"""Using an item. Each kind of use has its own fields, buttons and effects."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.actions import (
    Action,
    Field,
    Flag,
    Form,
    Inputs,
    Pick,
    Preview,
    Several,
    Text,
    Way,
    one_way,
)
from rules.effects import Effect, Impose, Load, Refit
from rules.figures import Figure, Gear, Phase
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.results import named
from rules.subterfuge import conditions, health
from rules.subterfuge.actions.damage import later
from rules.subterfuge.blows import Blow
from rules.subterfuge.edges import GameSituation
from rules.subterfuge.gear import FIRST_AID, GADGETS_EACH, Use, retrait, traits_of
from rules.subterfuge.house import TRIP_MINE, HouseRules
from rules.targets import choices, in_play, other_in_play, target_field
from rules.words import fold
from rules.working import Headline, result

_PAPERWORK = (Use.GADGETS, Use.PAPERS)  # these take neither an action nor a use


class ItemInputs(Inputs):
    target: str = ""
    caught: tuple[str, ...] = ()
    gadgets: tuple[str, ...] = ()
    text: str = ""
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Deed:
    headline: str
    effects: tuple[Effect, ...]
    upshot: str = ""


def button(gear: Gear) -> str:
    """What using it is called, or nothing if it cannot be used just now."""
    traits = traits_of(gear)
    if traits.armed:
        return "Set it off"
    return _USES[traits.use][0] if traits.use in _USES and gear.ammo != 0 else ""


class UseItem(Action[HouseRules, ItemInputs]):
    key = "use"
    inputs = ItemInputs
    rolls = False

    def form(self, situation: GameSituation, subject: str) -> Form:
        gear, _ = _usable(situation.actor, subject)
        return Form(gear.name, _fields(situation, gear), gear.description)

    def preview(self, situation: GameSituation, inputs: ItemInputs) -> Preview:
        gear, use = _usable(situation.actor, inputs.subject)
        if use == Use.GAS:
            return Preview((Way("Throw tear gas", Use.GAS), Way("Throw smoke", Use.SMOKE)))
        return one_way("Save" if use in _PAPERWORK else button(gear))

    def run(self, situation: GameSituation, inputs: ItemInputs) -> Procedure:
        gear, use = _usable(situation.actor, inputs.subject)
        if use not in _PAPERWORK:
            conditions.require_able(situation)
        _, do = _USES[use]
        deed = do(situation, gear, inputs)
        yield Headline(deed.headline)
        yield result(deed.headline)
        if deed.upshot and gear.key not in situation.actor.concealed:
            yield result(deed.headline, deed.upshot, about=(situation.actor.key,))
        if use in _PAPERWORK:
            return Outcome(effects=deed.effects, private=situation.actor.secret)
        used = () if traits_of(gear).armed else (Load(gear.key, -1),)
        acted = yield from conditions.take_action(situation.actor)
        return Outcome(effects=(*used, *deed.effects, *acted))


def _usable(actor: Figure, key: str) -> tuple[Gear, Use]:
    gear = actor.item(key)
    use = traits_of(gear).use if gear else None
    if gear is None or use is None or use not in _USES:
        raise Refusal(f"{actor.name} has no such item to use.")
    if not button(gear):
        raise Refusal(f"{gear.name}: used up.")
    return gear, use


def _fields(situation: GameSituation, gear: Gear) -> tuple[Field, ...]:
    traits, actor = traits_of(gear), situation.actor
    everyone = choices((*in_play(situation, helpless=True), actor))
    match traits.use:
        case Use.GADGETS:
            offered = tuple((name, name) for name in dict.fromkeys(traits.offered + traits.fitted))
            return (Several("gadgets", "Two of", offered, traits.fitted), Text("text", "Your own"))
        case Use.PAPERS:
            return (Text("text", "Organisation or country"), Flag("shared", "For three people"))
        case Use.FIRST_AID:
            return (Pick("target", "Patient", everyone, actor.key),)
        case Use.SERUM:
            return (target_field(situation, helpless=True),)
        case Use.GAS | Use.SMOKE:
            return (Several("caught", "Who is inside the cloud", everyone),)
    return (Several("caught", "Who is caught", everyone),) if traits.armed else ()


def _someone(situation: GameSituation, key: str) -> Figure:
    actor = situation.actor
    return actor if key in ("", actor.key) else other_in_play(situation, key, helpless=True)


def _fit(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    chosen = {fold(name): name.strip() for name in (inputs.text, *inputs.gadgets) if name.strip()}
    fitted = tuple(sorted(chosen.values()))
    if not 1 <= len(fitted) <= GADGETS_EACH:
        raise Refusal(f"Choose one or two gadgets, not {len(fitted)}.", "gadgets")
    in_the_field = situation.phase == Phase.MISSION_TIME and not situation.by_gm
    if in_the_field and not set(traits_of(gear).fitted) <= set(fitted):
        raise Refusal("In Mission Time only the GM can swap a fitted gadget.", "gadgets")
    it = named(situation.actor, gear, "a gadget")
    changes = {"traits": retrait(gear, fitted=fitted), "description": f"{'. '.join(fitted)}."}
    return Deed(f"fits out {it}", (Refit(gear.key, changes),), " and ".join(fitted))


def _fill_in(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    if not (issuer := inputs.text.strip()):
        raise Refusal("Name the organisation or country.", "text")
    it = named(situation.actor, gear, "some papers")
    text = f"{issuer}: papers for {'three people' if inputs.shared else 'one person'}."
    return Deed(f"fills in {it}", (Refit(gear.key, {"description": text}),), issuer)


def _patch_up(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    patient = _someone(situation, inputs.target)
    if not health.taken(patient):
        raise Refusal(f"{patient.name} is not hurt.", "target")
    whom = "" if patient.key == situation.actor.key else f" on {patient.name}"
    return Deed(
        f"uses first aid{whom}", health.heal(patient, FIRST_AID), f"Heals up to {FIRST_AID}"
    )


def _throw(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    gas = traits_of(gear).use == Use.GAS and inputs.way != Use.SMOKE
    cloud = conditions.IN_GAS if gas else conditions.IN_SMOKE
    inside = tuple(Impose(_someone(situation, key).key, cloud) for key in inputs.caught)
    return Deed(f"throws {'tear gas' if gas else 'a smoke bomb'}", inside)


def _mine(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    was_armed = traits_of(gear).armed
    switch = Refit(gear.key, {"traits": retrait(gear, armed=not was_armed)})
    if not was_armed:
        return Deed("sets a Trip Mine", (switch,))
    blasts = (later(Blow(_someone(situation, key), TRIP_MINE.damage)) for key in inputs.caught)
    return Deed("sets off a Trip Mine", (switch, *blasts))


def _dose(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    subject = other_in_play(situation, inputs.target, helpless=True)
    return Deed(f"gives {subject.name} truth serum", (Impose(subject.key, conditions.TRUTHFUL),))


def _seal(situation: GameSituation, gear: Gear, inputs: ItemInputs) -> Deed:
    actor, hour = situation.actor, conditions.SEALED
    air = replace(hour, value=actor.value_of(hour.name) + (hour.value or 0))
    return Deed(f"puts on {named(actor, gear, 'a mask')}", (Impose(actor.key, air),))


# What the button for each use says, and what it does.
_USES: dict[Use, tuple[str, Callable[[GameSituation, Gear, ItemInputs], Deed]]] = {
    Use.GADGETS: ("Choose gadgets", _fit),
    Use.PAPERS: ("Fill them in", _fill_in),
    Use.FIRST_AID: ("Patch someone up", _patch_up),
    Use.GAS: ("Throw", _throw),
    Use.SMOKE: ("Throw", _throw),
    Use.MINE: ("Set it", _mine),
    Use.SERUM: ("Give a dose", _dose),
    Use.SEAL: ("Put it on", _seal),
}
