"""A fight from its start to its end. Its order is a guide: nothing here stops a roll."""

from collections.abc import Collection, Iterable
from typing import Any

from campaign.log.undo import Reversal
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, StateOfPlay
from campaign.reading.audiences import GM, TABLE
from characters.actions.effects import impose
from characters.actions.events import befall
from characters.figures import figure, in_action, load, parts_of
from characters.models import Character, Condition, Wound
from characters.models.characters import Turn
from characters.places import UNRANKED, place_for
from missions.files.people.sheets import without_bystanders
from missions.running.fights.order import (
    OUT_OF_TURN,
    Slot,
    check_size,
    grouped,
    order_of,
    turn_on_show,
    whose_turn,
)
from rules.effects import Impose
from rules.figures import Event, Status, ended_by
from rules.refusal import Refusal


def start_fight(write: Write, fighters: Collection[str], where: str = "") -> None:
    state = write.campaign.state
    if state.round:
        raise Refusal("A fight is already under way.")
    headline = f"breaks out: {where}" if where else "breaks out"
    draft = write.entry("fight.started", "A fight", headline, audience=TABLE).untold()
    draft.set(state, "fight", where)
    draft.set(state, "round", 1)
    _set_turn(draft, _everyone(write), Turn.ABSENT)
    _enter(draft, [each for each in _everyone(write) if each.key in fighters])
    _call_next(draft)


def join_fight(write: Write, character: Character) -> None:
    if any(slot.holds(character.key) for slot in _order(write)):
        return
    draft = write.entry(
        "fight.joined", character, "joins the fight", audience=character.audience_of()
    )
    _enter(draft.untold(), [character])


def leave_fight(write: Write, key: str) -> None:
    slot = _slot(_order(write), key)
    draft = _about_slot(write, "fight.left", slot, slot.verb("leaves", "leave") + " the fight")
    draft.entry.audience = slot.audience
    _stand_down(draft, slot.members)
    _set_turn(draft, slot.members, Turn.ABSENT)


def move(write: Write, key: str, by: int) -> None:
    """Moves a fighter one place earlier (-1) or later (1) in the order."""
    order = [slot for slot in _order(write) if slot.standing or slot.holds(key)]
    slot = _slot(order, key)
    to = order.index(slot) + by
    if not 0 <= to < len(order):
        raise Refusal(f"{slot.name}: already {'first' if by < 0 else 'last'}.")
    passed = order[to].leader.place
    beyond = order[to + by].leader.place if 0 <= to + by < len(order) else passed + by
    # The entry is the GM's alone, as the one who was passed may be hidden.
    headline = f"now {slot.verb('goes', 'go')} {'before' if by < 0 else 'after'} {order[to].name}"
    draft = write.entry("fight.reordered", slot.name, headline, about=[slot.leader.key])
    for each in slot.members:
        draft.set(each, "place", (passed + beyond) / 2)


def give_turn(write: Write, key: str) -> None:
    """Those before it in the order count as having acted, and those after it do not.

    A hidden fighter goes out of turn instead, since a change to the others would give it away.
    """
    order = _order(write)
    slot = _slot(order, key)
    if not slot.standing:
        state = figure(slot.leader).out_of_action
        raise Refusal(
            f"{slot.leader.name} is {state}. Bring them back, or roll for them out of turn."
        )
    draft = _about_slot(write, "turn.given", slot, slot.verb("goes now", "go now"))
    _unmark(draft, _fighters(order))
    if slot.on_show:
        for place, each in enumerate(order):
            if each != slot or slot.leader.turn == Turn.DONE:
                turn = Turn.DONE if place < order.index(slot) else Turn.WAITING
                _set_turn(draft, each.members, turn)
    else:
        _go_out_of_turn(draft, slot)
        _set_turn(draft, slot.members, Turn.DONE)
    _call_next(draft)


def end_turn(write: Write, key: str, in_round: int) -> None:
    """Ends only the turn that the page showed, so two taps at once do not end two turns."""
    order = _order(write)
    slot = _slot(order, key)
    if in_round != write.campaign.state.round or not slot.due:
        raise Refusal("That turn is already over.")
    draft = _about_slot(write, "turn.ended", slot, slot.verb("is done", "are done"))
    if slot.out_of_turn:
        _unmark(draft, slot.members)
    else:
        _set_turn(draft, slot.members, Turn.DONE)
    befall(draft, Event.TURN_END, slot.members)
    order = _order(write)
    if (turn_on_show(order) if slot.on_show else whose_turn(order)) is None:
        _new_round(draft)
    _call_next(draft)


def next_round(write: Write, in_round: int) -> None:
    """For when the last who had still to act has dropped out."""
    if whose_turn(_order(write)) or in_round != write.campaign.state.round:
        raise Refusal("The fight has already moved on.")
    draft = write.entry("round.started", "", "")
    _new_round(draft)
    _call_next(draft)


def pass_turn(write: Write) -> None:
    """Outside a fight: fires burn, and what lasts for a turn runs out."""
    if write.campaign.state.round:
        raise Refusal("In a fight, end each turn by itself.")
    draft = write.entry("turn.passed", "A turn", "passes", audience=TABLE)
    for event in (Event.TURN_END, Event.NEW_ROUND, Event.NEXT_TURN):
        befall(draft, event)


def end_fight(write: Write, clear: str = "") -> None:
    """`clear` removes the opponents who fought: "all", the "fallen", or none."""
    fighters = _fighters(_order(write))
    opponents = [each for each in fighters if not each.agent]
    cleared = [each for each in opponents if clear == "all" or (clear == "fallen" and fallen(each))]
    draft = write.entry("fight.ended", "The fight", "is over", audience=TABLE)
    _stand_down(draft, fighters)
    close_fight(draft)
    for each in cleared:
        draft.untold().archive(each)


def fallen(opponent: Character) -> bool:
    """Out of action, and no prisoner whom the team may want to question."""
    return not in_action(opponent) and opponent.status != Status.CAPTURED


def close_fight(draft: Draft) -> None:
    state = draft.write.campaign.state
    draft.untold().set(state, "round", None)
    draft.untold().set(state, "fight", "")
    _set_turn(draft.unreloaded(), _everyone(draft.write), Turn.ABSENT)


def keep_order(write: Write, **signal: Any) -> None:
    """Whatever a write did, new opponents have a place in the fight and someone's turn is on."""
    watched = {Character.type_name: {"archived", "audience", "place", "status", "turn"}}
    if write.campaign.game.sheet.knockouts:
        watched |= {Wound.type_name: {"level"}, Condition.type_name: {"archived"}}
    changes = [
        (draft.entry, change)
        for draft in write.drafts
        if not draft.entry.reverses
        for change in draft.changes
        if change.path in watched.get(change.record_type, ())
    ]
    if not (changes and write.campaign.state.round):
        return
    new = {change.record_key for _, change in changes if change.verb == Change.Verb.CREATE}
    cause, _ = changes[0]
    draft = _upkeep(write, "fight.continued", "goes on", cause)
    added = load(write.campaign, key__in=new, agent=False, archived=False) if new else []
    if newcomers := added and without_bystanders(write.campaign, added):
        _enter(draft, newcomers)
    _call_next(draft)
    draft.discard_if_empty()


def tidy_after_undo(reversal: Reversal, **signal: Any) -> None:
    """An undo leaves no fighter without a fight, and no fight without a fighter."""

    def tidy(undone: Draft) -> None:
        write = undone.write
        if bool(write.campaign.state.round) != any(each.turn for each in _everyone(write)):
            close_fight(_upkeep(write, "fight.ended", "is over", undone.entry))

    places = {(change.record_type, change.path) for change in reversal.changes}
    if places & {
        (StateOfPlay.type_name, "round"),
        (Character.type_name, "turn"),
        (Character.type_name, "archived"),
    }:
        reversal.afterwards.append(tidy)


def _about_slot(write: Write, event: str, slot: Slot, headline: str) -> Draft:
    keys = [each.key for each in slot.members]
    return write.entry(event, slot.name, headline, about=keys, audience=slot.leader.audience_of())


def _upkeep(write: Write, event: str, headline: str, cause: Entry) -> Draft:
    return write.entry(event, "The fight", headline, audience=TABLE, quiet=True, cause=cause.key)


def _everyone(write: Write) -> list[Character]:
    return load(write.campaign, archived=False)


def _fighters(order: list[Slot]) -> list[Character]:
    return [each for slot in order for each in slot.members]


def _order(write: Write) -> list[Slot]:
    if not write.campaign.state.round:
        raise Refusal("No fight is under way.")
    return order_of(_everyone(write))


def _slot(order: list[Slot], key: str) -> Slot:
    slot = next((each for each in order if each.holds(key)), None)
    if slot is None:
        raise Refusal("They are no longer in the fight.")
    return slot


def _stand_down(draft: Draft, fighters: list[Character]) -> None:
    """The fight is over for these, and so is anyone else's hold on them."""
    befall(draft, Event.FIGHT_END, fighters)
    for condition in Condition.objects.filter(
        campaign=draft.write.campaign,
        target__in=[each.key for each in fighters],
        until__in=ended_by(Event.FIGHT_END),
        archived=False,
    ):
        draft.archive(condition)


def _set_turn(draft: Draft, characters: Iterable[Character], turn: Turn) -> None:
    for each in characters:
        if each.turn != turn:
            draft.untold().set(each, "turn", turn.value)
            if turn == Turn.ABSENT:
                _unmark(draft, [each])


def _go_out_of_turn(draft: Draft, slot: Slot) -> None:
    for each in slot.members:
        impose(draft.untold(), each, Impose(each.key, OUT_OF_TURN), GM)
    if slot.leader.turn != Turn.UP and not slot.out_of_turn:
        befall(draft, Event.NEXT_TURN, slot.members)


def _unmark(draft: Draft, fighters: Iterable[Character]) -> None:
    for each in fighters:
        for condition in parts_of(each).conditions:
            if condition.name == OUT_OF_TURN.name:
                draft.untold().archive(condition)


def _enter(draft: Draft, newcomers: list[Character]) -> None:
    """A fighter whose group is already fighting shares its turn. Any other takes initiative."""
    order = _order(draft.write)
    check_size(len(_fighters(order)) + len(newcomers))
    fighting = {slot.leader.group: slot.leader for slot in order if slot.leader.group}
    for slot in grouped(newcomers):
        mate = fighting.get(slot.leader.group)
        for each in slot.members:
            draft.set(each, "place", mate.place if mate else place_for(slot.leader, UNRANKED))
            draft.set(each, "initiative", mate.initiative if mate else None)
        _set_turn(draft, slot.members, Turn(mate.turn) if mate else Turn.WAITING)
        if not mate:
            _take_initiative(draft, [slot])
    # A turn under way is not snatched: whoever comes in above it acts from the next round.
    in_turn = [slot for slot in order if slot.leader.turn != Turn.DONE and slot.standing]
    for slot in _order(draft.write) if in_turn else ():
        now = next((each for each in in_turn if each.on_show or not slot.on_show), None)
        if now and slot.leader in newcomers and slot.leader.place < now.leader.place:
            _set_turn(draft, slot.members, Turn.DONE)


def _new_round(draft: Draft) -> None:
    campaign, order = draft.write.campaign, _order(draft.write)
    fighters = _fighters(order)
    draft.untold().add(campaign.state, "round", 1)
    entry = draft.entry
    entry.event, entry.subjects = "round.started", ""
    entry.subject, entry.headline, entry.audience = f"Round {campaign.state.round}", "begins", TABLE
    befall(draft, Event.NEW_ROUND, fighters)
    _unmark(draft, fighters)
    for slot in order:
        if slot.due:  # hidden, or the round would not be over
            _go_out_of_turn(draft, slot)
    _set_turn(draft, fighters, Turn.WAITING)
    if campaign.game.pace.orders_each_round:
        _take_initiative(draft, order)


def _take_initiative(draft: Draft, slots: list[Slot]) -> None:
    """A group goes at the pace of whichever of it is held up, or else at its leader's."""
    slots = [slot for slot in slots if slot.standing]
    members = [each for each in _fighters(slots) if in_action(each)]
    delays = list(
        Condition.objects.filter(character__in=members, until=Event.INITIATIVE, archived=False)
    )
    held_up = {each.character_id for each in delays}
    pacers = (next((m for m in slot.members if m.pk in held_up), slot.leader) for slot in slots)
    befall(draft, Event.INITIATIVE, pacers)
    for each in delays:
        draft.archive(each)


def _call_next(draft: Draft) -> None:
    """Begin the turn that is due, and with it the one that the table takes to be."""
    order = _order(draft.write)
    now = [whose_turn(order), turn_on_show(order)]
    for slot in order:
        if slot.out_of_turn:
            continue
        if slot in now and slot.leader.turn == Turn.WAITING:
            _set_turn(draft, slot.members, Turn.UP)
            befall(draft, Event.NEXT_TURN, slot.members)
        elif slot not in now and slot.leader.turn == Turn.UP:
            _set_turn(draft, slot.members, Turn.WAITING)
