"""Whatever is done and undone, in whatever order, the sheets are what the log says they are."""

from contextlib import suppress
from random import Random

import pytest

from campaign.calendar.operations import start_session
from campaign.house.operations import set_table
from campaign.log.values.edits import set_value, step
from campaign.models import Change, Entry
from campaign.models.records import RECORD_TYPES
from characters.actions import operations
from characters.actions.runner import QUESTION
from characters.models import Character, OpenQuestion
from characters.standing.operations import award
from missions.demo.stage import do, stock, weapon
from missions.running.fights import operations as fights
from rules import cool
from rules.procedure import Decision
from rules.refusal import Refusal
from tests.support.table import insist, now

STEPS = 70


class Play:
    def __init__(self, table, dice):
        self.gm, self.dice = table.gm, dice
        self.cast = [table.vera, table.miles, table.guard, *stock(table.gm, "Assassin", 1, "K")]
        self.since = table.last_entry.stamp
        self.award()

    def someone(self):
        return self.dice.choice(self.cast)

    def attack(self):
        actor, target = self.dice.sample(self.cast, 2)
        aim = {"subject": weapon(actor), "target": target.key, "band": "point_blank"}
        do(self.gm, operations.act, actor.key, "attack", aim)

    def answer(self):
        for waiting in OpenQuestion.objects.all()[:1]:
            question = QUESTION.validate_python(waiting.question)
            option = (
                self.dice.choice(question.options).key if isinstance(question, Decision) else ""
            )
            do(self.gm, operations.answer, waiting.key, question.key, option=option)

    def edit(self):
        wound = self.dice.choice(list(self.someone().wounds.all()[:3]))
        do(self.gm, set_value, wound, "level", self.dice.randint(0, 3))

    def spend(self):
        for pool in self.someone().resources.filter(name="cool"):
            do(self.gm, step, pool, "value", -1)

    def award(self):
        do(self.gm, award, cool.POOL, [self.someone().key], 2, "Poise")

    def fight(self):
        if round_now := type(self.gm.campaign.state).objects.get().round:
            do(self.gm, fights.end_turn, self.someone().key, round_now)
        else:
            do(self.gm, fights.start_fight, [each.key for each in self.cast])

    def rare(self):
        self.dice.choice(
            [
                lambda: do(self.gm, fights.end_fight),
                lambda: do(self.gm, start_session, []),
                lambda: do(self.gm, set_table, "further_target_penalty", self.dice.randint(0, 5)),
            ]
        )()

    def undo(self):
        entry = self.dice.choice(list(Entry.objects.filter(stamp__gt=self.since))[-12:])
        insist(self.gm, entry, lambda concern: self.dice.choice(concern.choices)[0])


def told_by_the_log():
    """The last word on every value. Each change must start where the one before it ended."""
    told = {}
    for change in Change.objects.order_by("stamp"):
        place = (change.record_type, change.record_key, change.path)
        assert told.get(place, change.before) == change.before, place
        told[place] = change.after
    return told


@pytest.mark.parametrize("seed", range(4))
def test_the_sheets_agree_with_the_log(classified, monkeypatch, seed):
    dice = Random(seed)
    for module in ("runner", "operations"):
        monkeypatch.setattr(f"characters.actions.{module}.SOURCE", dice)
    play = Play(classified, dice)
    moves = [play.attack, play.answer, play.undo] * 3
    moves += [play.answer, play.edit, play.spend, play.award, play.fight, play.fight, play.rare]
    for _ in range(STEPS):
        with suppress(Refusal):
            dice.choice(moves)()
    told = told_by_the_log()

    for (kind, key, path), value in told.items():
        assert RECORD_TYPES[kind].objects.get(key=key).read(path) == value, (kind, path)
    for character in Character.objects.filter(archived=False):
        sheet = now(character)
        for wound in character.wounds.all():
            assert sheet.wounds[wound.location] == told.get(("wound", wound.key, "level"), 0)
        for pool in character.resources.filter(name="cool"):
            moved = Change.objects.filter(record_key=pool.key, path="value")
            gained = sum(each.after - each.before for each in moved)
            assert sheet.points("cool") == 4 + gained
    assert Entry.objects.filter(undone=True).count() >= 3
    assert any(path == "level" for _, _, path in told)
