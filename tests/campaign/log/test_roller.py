import pytest

from campaign.log.cards import card
from campaign.log.roller import PlainRoll, roll_plain
from missions.demo.stage import do
from rules.refusal import Refusal


def test_real_dice_are_added_up_judged_and_marked(table):
    do(table.jo, roll_plain, PlainRoll.read(" 2D6 + 1", 8), "3, 4")
    shown = card(table.last_entry, table.tom)
    line = shown.lines[0].line
    assert (shown.headline, shown.verdict) == ("rolls 2d6+1", "Success")
    assert (line.lead, line.text, line.typed) == ("Total 8.", "Needed 8; odds were 58%", True)


def test_the_servers_dice_show_every_face(table):
    do(table.jo, roll_plain, PlainRoll.read("100d2", None))
    line = card(table.last_entry, table.jo).lines[0].line
    assert ({die.face for die in line.dice}, line.typed) == ({1, 2}, False)


def test_too_many_dice_are_refused_beside_their_field():
    with pytest.raises(Refusal, match="at most 100 dice") as refusal:
        PlainRoll.read("101d6", None)
    assert refusal.value.field == "dice"
