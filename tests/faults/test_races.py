"""Requests that arrive together. Each race is run several times, as one may miss by luck."""

import re
from functools import partial

import pytest

from tests.support.phones import at_once

pytestmark = pytest.mark.demo

ROUNDS = 4


class Deceit:
    """The player's pool of Deceit, as her sheet shows it."""

    def __init__(self, player):
        self._player = player
        sheet = player.read("sheet/")
        self._spend = re.search(r"characters/\w+/do/spend/\?subject=deceit", sheet)[0]
        self._value = re.search(r"values/resource/\w+/", sheet.partition(self._spend)[2])[0]

    @property
    def left(self):
        return int(re.search(r"Deceit</u> <b>(\d+)</b>", self._player.read("sheet/"))[1])

    def set(self, gm, points):
        gm.write(f"{self._value}?path=value", value=points)

    def spender(self, phone, key=None):
        return lambda: phone.post(self._spend, key=key)


def test_two_spends_at_once_both_count(gm, player):
    deceit = Deceit(player)
    for _ in range(ROUNDS):
        deceit.set(gm, 3)
        answers = at_once(deceit.spender(gm), deceit.spender(player))
        assert [each.status_code for each in answers] == [200, 200]
        assert deceit.left == 1


def test_of_two_claims_on_the_last_point_one_fails(gm, player):
    deceit = Deceit(player)
    for _ in range(ROUNDS):
        deceit.set(gm, 1)
        answers = at_once(deceit.spender(gm), deceit.spender(player))
        won, lost = sorted(answers, key=lambda each: each.status_code)
        assert (won.status_code, lost.status_code) == (200, 422)
        assert "has none" in lost.text
        assert deceit.left == 0


def test_a_submission_sent_twice_at_once_and_again_later_applies_once(
    deployment, gm, player, phone
):
    elsewhere = phone(deployment.demo.player.replace(deployment.urls[1], deployment.urls[0]))
    deceit = Deceit(player)
    for attempt in range(ROUNDS):
        deceit.set(gm, 3)
        key = f"double-tap-{attempt}"
        answers = at_once(deceit.spender(player, key), deceit.spender(elsewhere, key))
        answers.append(deceit.spender(player, key)())
        assert [each.status_code for each in answers] == [200, 200, 200]
        assert sum("Already-Applied" in each.headers for each in answers) == 2
        assert deceit.left == 2


def test_cool_that_two_answer_for_at_once_is_paid_once(deployment, phone):
    demo = deployment.new_demo("classified")
    gm, player = phone(demo.gm), phone(demo.player)
    take_a_hit = re.search(r"characters/\w+/do/damage/", player.read("sheet/"))[0]
    # Each hit is just a 2nd degree, so that one point of Cool makes a difference.
    for left, location, df in ((2, "right_arm", 5), (1, "left_arm", 5), (0, "right_leg", 4)):
        player.write(take_a_hit, df=df, location=location, secrecy="open")
        question = re.search(r"questions/\w+/", player.read("sheet/"))[0]
        both = (
            partial(each.post, question, asked="cool_down", option="1") for each in (gm, player)
        )
        assert sorted(each.status_code for each in at_once(*both)) == [200, 422]
        assert f"Cool</u> <b>{left}</b>" in player.read("sheet/")
