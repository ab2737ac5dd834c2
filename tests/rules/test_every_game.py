"""The contract that every game keeps, the starting points of your own among them."""

from collections import defaultdict
from contextlib import suppress
from copy import copy
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random

import pytest
from pydantic import ValidationError

from rules.actions import Number, Pick
from rules.dice import Faces
from rules.effects import Befall, Impose
from rules.figures import Condition, Event, Status
from rules.procedure import Choice, Outcome, Roll
from rules.refusal import Refusal
from rules.registry import load_game
from rules.words import fold
from tests.rules.boards import WatchedBoard
from tests.support.games import CHOICES, game_of, toughest


@pytest.fixture(params=CHOICES)
def game(request):
    return game_of(request.param, cool=True, mission_points=True)


def board_of(game, template):
    """An agent, a wounded friend and a foe."""
    board = WatchedBoard(game, {}, lambda question: None, tokens=1)
    board.enter(template, "vera", agent=True)
    board.enter(template, "miles", agent=True)
    board.enter(toughest(game), "foe", agent=False)
    board.change("miles", wounds=dict.fromkeys(board.figures["miles"].wounds, 1), hurt=True)
    return board


def moves(board):
    """Each thing that can be tapped on the sheet, with its form left as it opens."""
    game, situation = board.game, board.situation("vera", by_gm=True)
    vera = situation.actor
    rows = [
        row
        for part in (*game.sheet.sections(vera).values(), game.attacks(vera))
        for row in part.rows
    ]
    rows += [row for gear in vera.gear for row in game.sheet.handling(vera, gear)]
    rows += [*game.sheet.gm_moves, *game.sheet.gm_skills, *game.making.moves]
    for action, subject in dict.fromkeys((row.action, row.subject) for row in rows if row.action):
        with suppress(Refusal):
            fields = game.actions[action].form(situation, subject).fields
            yield action, {"subject": subject} | dict(filter(None, map(_filled, fields)))


def _filled(field):
    if isinstance(field, Pick):
        return field.name, field.choices[0][0] if field.initial is None else field.initial
    if isinstance(field, Number) and not field.rare:
        return field.name, max(1, field.low) if field.initial is None else field.initial
    return None


def played(board, action, inputs, ask):
    fresh = copy(board)
    fresh.figures, fresh.ask = dict(board.figures), ask
    return fresh.act("vera", action, inputs, by_gm=True), fresh.figures


def thrower(seed, *, typed):
    source = Random(seed)

    def ask(question):
        if not isinstance(question, Roll):
            return Choice(question.options[0].key, "Because")
        faces = question.dice.roll(source)
        return question.dice.read(" ".join(map(str, faces.values))) if typed else faces

    return ask


def test_ready_made_agents_are_legal(game):
    for template in game.making.templates():
        agent = board_of(game, template).figures["vera"]
        assert game.making.audit(agent).problems == (), template.name


def test_every_template_fits_its_dials_and_has_a_sheet(game):
    for template in (game.making.blank(), *game.making.templates(), *game.making.opponents()):
        who = board_of(game, template).figures["vera"]
        assert all(dial.low <= dial.value <= dial.high for dial in game.sheet.dials(who.ratings))
        assert game.sheet.sections(who)
        assert game.sheet.vitals(who).summary


def test_tables_are_whole_and_survive_being_stored(game):
    assert load_game(game.key, game.house.model_dump(mode="json")).house == game.house
    for table in game.checks.reference():
        assert {len(row) for row in table.rows} == {len(table.columns)}, table.title
    assert len({fold(gear.name) for gear in game.sheet.catalogue()}) == len(game.sheet.catalogue())


def test_a_gap_in_any_table_that_is_rolled_on_is_refused(game):
    for name, rows in game.house.model_dump(mode="json").items():
        if isinstance(rows, list) and rows and {"lowest", "highest"} <= rows[0].keys():
            wide = max(rows, key=lambda row: row["highest"] - row["lowest"])
            gapped = [row | {"highest": row["lowest"]} if row is wide else row for row in rows]
            with pytest.raises(ValidationError, match="gap"):
                load_game(game.key, {name: gapped})


def test_every_roll_takes_typed_dice_to_the_same_end_and_says_so(game):
    rolled = 0
    for seed, template in enumerate(game.making.templates()):
        board = board_of(game, template)
        for action, inputs in moves(board):
            try:
                _, by_server = played(board, action, inputs, thrower(seed, typed=False))
            except Refusal:
                continue
            progress, by_hand = played(board, action, inputs, thrower(seed, typed=True))
            assert by_hand == by_server, (action, inputs)
            for each in progress:
                assert isinstance(each.state, Outcome)
                if any(isinstance(answer, Faces) for answer in each.answers.values()):
                    rolled += 1
                    assert {line.typed for line in each.lines if line.dice} == {True}, action
    assert rolled >= 2 * len(game.making.templates())


def chances(board, action, inputs):
    """Every way that the first throw can fall. Later throws are all ones, and nobody spends."""
    first = played(board, action, inputs, _first_choice)[0][0].state
    count, sides, totals = first.dice.count, first.dice.sides, defaultdict(Fraction)
    for faces in combinations_with_replacement(first.dice.faces, count):

        def ask(question, faces=faces):
            if not isinstance(question, Roll):
                return _first_choice(question)
            return Faces(faces if question == first else (1,) * question.dice.count)

        orders = factorial(count) // prod(factorial(faces.count(face)) for face in set(faces))
        outcome = played(board, action, inputs, ask)[0][0].state
        totals[outcome.passed] += Fraction(orders, sides**count)
    return totals


def _first_choice(question):
    return None if isinstance(question, Roll) else Choice(question.options[0].key)


def test_the_odds_of_a_plain_roll_are_those_of_its_procedure(game):
    board, rule = board_of(game, game.making.templates()[0]), game.actions[game.checks.team_action]
    checked = 0
    for action, inputs in moves(board):
        if action == rule.key and checked < 8:
            way = rule.preview(board.situation("vera"), rule.inputs.model_validate(inputs)).ways[0]
            if way.chance is not None:
                totals = chances(board, action, inputs | {"way": way.key})
                assert totals[True] == way.chance, inputs
                checked += 1
    assert checked


def test_attacks_tracks_and_borrowed_points_come_with_combat_rules_alone(game):
    vera = board_of(game, game.making.templates()[0]).figures["vera"]
    parts = (game.attacks(vera).rows, vera.wounds, "cool" in vera.pools, "tech" in vera.pools)
    assert set(map(bool, parts)) == {game.combat is not None}


def test_every_fighter_is_given_a_place(game):
    board = board_of(game, game.making.templates()[0])
    board.ask = thrower(1, typed=False)
    board.befall(Event.INITIATIVE)
    assert board.initiative.keys() == board.figures.keys()


@pytest.mark.parametrize("status", [Status.DYING, Status.CAPTURED])
def test_nothing_on_the_sheet_of_someone_out_of_action_is_the_players_to_do(game, status):
    for template in game.making.templates():
        board = board_of(game, template)
        board.change("vera", status=status, wounds=board.figures["miles"].wounds, hurt=True)
        for action, inputs in moves(board):
            rule = game.actions[action]
            upkeep = not rule.rolls and not game.combat  # notes on a sheet played from the book
            if not (rule.gm_only or upkeep or action in {r.action for r in game.making.moves}):
                with pytest.raises(Refusal):
                    board.act("vera", action, inputs)


def test_a_condition_with_a_target_ends_when_either_party_drops_out(game):
    for fallen in ("vera", "foe"):
        board = board_of(game, game.making.templates()[0])
        board.apply([Impose("vera", Condition("grip", "Holding", target="foe"))])
        board.apply([Befall("miles", Status.DEAD)])
        assert board.figures["vera"].condition("grip")
        board.apply([Befall(fallen, Status.CAPTURED)])
        assert not board.figures["vera"].condition("grip")
