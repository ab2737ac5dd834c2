"""Each game through the real write path: its actions land as on a board, and can be undone."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from campaign.log.undo import undo
from campaign.models import Campaign, Entry
from campaign.people.seats.operations import found_campaign
from characters.actions import operations
from characters.creation.operations import make_agent
from characters.figures import figure, load
from characters.models import OpenQuestion
from missions.demo.stage import answer, do, stock
from rules.procedure import Choice, Roll
from tests.rules.boards import WatchedBoard
from tests.support.games import CHOICES, FIGHTING, toughest
from tests.support.table import client_for


def figures(campaign):
    return {each.key: figure(each) for each in load(Campaign.objects.get(pk=campaign.pk))}


def state(who):
    return replace(who, conditions=frozenset(who.conditions))


@pytest.mark.django_db
@pytest.mark.parametrize("key", FIGHTING)
def test_attacks_land_as_they_do_on_a_board_and_undo_takes_them_back(key, monkeypatch):
    gm = found_campaign("Contract", key, owner=None)
    campaign, game = gm.campaign, gm.campaign.game
    agent = do(gm, make_agent, game.making.templates()[0], "Vera")
    (foe,) = stock(gm, toughest(game).name)
    start, began = figures(campaign), Entry.objects.latest("stamp").stamp
    source, servers = Random(4), Random(4)
    monkeypatch.setattr("characters.actions.runner.SOURCE", servers)

    def ask(question):
        if isinstance(question, Roll):
            return question.dice.roll(source)
        return Choice("overruled" if question.key == "fate" else question.options[0].key)

    board = WatchedBoard(game, dict(start), ask)
    for attacker, target in [(agent, foe), (foe, agent)] * 2:
        row = game.attacks(board.figures[attacker.key]).rows[0]
        inputs = {"subject": row.subject, "target": target.key}
        board.act(attacker.key, row.action, inputs, by_gm=True)
        do(gm, operations.act, attacker.key, row.action, inputs)
        while waiting := OpenQuestion.objects.last():
            question = operations.QUESTION.validate_python(waiting.question)
            faces = isinstance(question, Roll) and " ".join(
                map(str, question.dice.roll(servers).values)
            )
            answer(gm, faces or ask(question).option)

    played = figures(campaign)
    assert any(each.hurt for each in played.values())
    assert list(map(state, played.values())) == list(map(state, board.figures.values()))
    for entry in Entry.objects.filter(stamp__gt=began, cause="").order_by("-stamp"):
        do(gm, undo, entry)
    assert list(map(state, figures(campaign).values())) == list(map(state, start.values()))


@pytest.mark.django_db
@pytest.mark.parametrize("key", CHOICES)
def test_only_a_game_with_combat_rules_offers_attacks_and_borrowed_rules(key):
    gm = found_campaign("Contract", key, owner=None)
    campaign, client = gm.campaign, client_for(gm)
    stock(gm, campaign.game.making.opponents()[0].name)
    screen, house = (
        client.get(reverse(page, args=[campaign.key])).text for page in ("gm_screen", "house_rules")
    )
    attack = re.search(r">\s*Attack\s*<", screen)
    shown = {bool(attack), "Cool" in house, "Mission Point" in house}
    assert shown == {campaign.game.combat is not None}
