"""Keeping open questions true: as a write closes, each is put afresh or closes itself."""

from typing import Any

from campaign.log.unseen import UNSEEN
from campaign.log.write import Write
from campaign.reading.audiences import GM
from characters.actions.frozen import Frozen
from characters.actions.operations import advance
from characters.actions.runner import Runner
from characters.figures import CHARACTERS, figure, load
from characters.models import Character, OpenQuestion, Resource
from rules.actions import dropped_out
from rules.figures import Figure
from rules.working import Line

REMOVED = "has been removed"


def review_questions(write: Write, **signal: Any) -> None:
    if not any(isinstance(each.thing, (OpenQuestion, *CHARACTERS)) for each in write.touches):
        return
    put_afresh: set[int] = set()
    # A question that is put afresh may end, and what it then does can bear on the others.
    while _review_until_one_moves(write, put_afresh):
        pass


def _review_until_one_moves(write: Write, put_afresh: set[int]) -> bool:
    questions = list(OpenQuestion.objects.filter(campaign=write.campaign))
    if not questions:
        return False
    frozen = [Frozen.model_validate(each.frozen) for each in questions]
    keys = {key for each in frozen for key in each.keys}
    cast = {each.key: each for each in load(write.campaign, key__in=keys)}
    runners = [Runner(write, q, f, cast=cast) for q, f in zip(questions, frozen, strict=True)]
    repriced = {
        each.thing.character_id for each in write.touches if isinstance(each.thing, Resource)
    }
    for runner in _one_of_each(runners):
        waiting, fallen = runner.waiting, _fallen_owner(runner)
        if lapse := _lapse(runner) or (waiting.pk in put_afresh and fallen):
            _close(runner, *lapse)
        elif waiting.pk not in put_afresh and (
            fallen or (waiting.owner_id in repriced and waiting.question["kind"] == "decision")
        ):
            # A decision offers what its owner can pay for now, and Cool passes over the fallen.
            put_afresh.add(waiting.pk)
            runner.look_again()
            advance(runner)
            return True
    return False


def _one_of_each(runners: list[Runner]) -> list[Runner]:
    """Closes the repeats of a `single` action. The first stays, unless the new one differs."""
    kept: dict[object, Runner] = {}
    for runner in runners:
        frozen = runner.frozen
        single = runner.write.campaign.game.actions[frozen.action].single
        kind = (frozen.action, frozen.actor.key) if single else runner.waiting.pk
        first = kept.setdefault(kind, runner)
        if first is not runner:
            same = (first.frozen.inputs, first.frozen.actor.status) == (
                frozen.inputs,
                frozen.actor.status,
            )
            kept[kind], repeat = (first, runner) if same else (runner, first)
            _close(repeat, frozen.actor, "is already being asked")
    return list(kept.values())


def _lapse(runner: Runner) -> tuple[Figure, str] | None:
    """Who has made the action pointless, and how.

    Once dice are thrown or its target is being asked, an attack stands though the attacker then
    falls. It lapses only when there is no longer anyone for it to land on.
    """
    frozen, cast = runner.frozen, runner.cast
    actor, now = frozen.actor, cast[frozen.actor.key]
    if now.archived:
        return actor, REMOVED
    why = runner.write.campaign.game.actions[frozen.action].lapsed(actor, figure(now))
    under_way = frozen.diced or runner.waiting.owner_id not in (None, now.pk)
    # The actor of what follows from an entry, such as damage, is the one that it lands on.
    is_victim = not frozen.others or runner.waiting.cause_id is not None
    if why and (not under_way or (is_victim and not now.in_play)):
        return actor, why
    whys = [_dropped_out(each, cast[each.key]) for each in frozen.targets]
    gone = all(cast[each.key].archived or not cast[each.key].in_play for each in frozen.targets)
    if whys and all(whys) and (gone or not under_way):
        return frozen.targets[0], whys[0]
    return None


def _fallen_owner(runner: Runner) -> tuple[Figure, str] | None:
    """Whoever is being asked, if they have dropped out since the action began."""
    for then in (runner.frozen.actor, *runner.frozen.others):
        now = runner.cast[then.key]
        if now.pk == runner.waiting.owner_id and (why := _dropped_out(then, now)):
            return then, why
    return None


def _dropped_out(then: Figure, now: Character) -> str:
    return REMOVED if now.archived else dropped_out(then, figure(now))


def _close(runner: Runner, who: Figure, why: str) -> None:
    """The log tells of it only if dice were thrown or a person began it."""
    reason, unseen = f"{who.name} {why}.", who.name.startswith(UNSEEN)
    draft = runner.cancel("" if unseen else reason)
    draft.entry.quiet = runner.waiting.cause_id is not None and not runner.frozen.diced
    if unseen:
        draft.say(Line(reason), GM)
