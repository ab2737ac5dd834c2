"""The plain dice roller, for whatever the game has no rule for."""

from dataclasses import dataclass
from fractions import Fraction
from random import SystemRandom

from campaign.log.write import Write
from campaign.models import Entry
from campaign.reading.audiences import TABLE, only
from rules.dice import Dice, read_notation
from rules.refusal import Refusal
from rules.words import percent, signed, two_digits
from rules.working import Line, result, show

SOURCE = SystemRandom()


@dataclass(frozen=True)
class PlainRoll:
    dice: Dice
    bonus: int
    need: int | None

    @classmethod
    def read(cls, notation: str, need: int | None) -> "PlainRoll":
        try:
            return cls(*read_notation(notation), need)
        except Refusal as refusal:
            raise Refusal(refusal.message, "dice") from None

    def __str__(self) -> str:
        return f"{self.dice}{signed(self.bonus) if self.bonus else ''}"

    @property
    def span(self) -> str:
        low, high = self.dice.count + self.bonus, self.dice.count * self.dice.sides + self.bonus
        return f"{low} to {high}, {(low + high) / 2:g} on average"

    @property
    def chance(self) -> Fraction | None:
        return None if self.need is None else self.dice.chance_of_total(self.need - self.bonus)


def roll_plain(write: Write, roll: PlainRoll, typed: str = "", *, secret: bool = False) -> None:
    faces = roll.dice.read(typed) if typed.strip() else roll.dice.roll(SOURCE)
    total = sum(faces.values) + roll.bonus
    draft = write.entry(
        "dice.rolled",
        write.author,
        f"rolls {roll}",
        sort=Entry.Sort.ROLL,
        audience=only(write.seat) if secret else TABLE,
    )
    text, told = "", two_digits if roll.dice == Dice(1, 100) else str
    if roll.need is not None and (chance := roll.chance) is not None:
        passed = draft.entry.passed_as_rolled = total >= roll.need
        draft.entry.verdict = "Success" if passed else "Failed"
        text = f"Needed {told(roll.need)}; odds were {percent(chance)}"
    dice = show(faces, roll.dice.sides, lambda face: False)
    draft.say(Line(text, lead=f"Total {told(total)}.", dice=dice, typed=faces.typed))
    need = "" if roll.need is None else f"{draft.entry.verdict}: needed {told(roll.need)}"
    draft.say(result(f"rolls {told(total)} on {roll}", need))
