"""The rules reference, drawn from the same tables that play uses."""

from rules import cool, mission_points
from rules.house import offered
from rules.sheets import Reference
from rules.top_secret.body import CHOICES, VITAL
from rules.top_secret.grades import Grade
from rules.top_secret.house import HouseRules
from rules.top_secret.techniques import SLOWNESS, TECHNIQUES
from rules.words import counted, signed


def tables(house: HouseRules) -> tuple[Reference, ...]:
    return (
        _modifiers(house),
        _outcomes(),
        _checks(house),
        _turn(),
        _locations(),
        _healing(house),
        *cool.reference(house, "a hit’s points"),
        *mission_points.reference(house),
        Reference(
            "Weapons",
            ("Weapon", "Wounds", "Skill", "Rounds"),
            tuple(
                (w.name, f"1d{w.die}", w.skill or "Fighting style", str(w.rounds or "None"))
                for w in offered(house.weapons)
            ),
            "Each shot uses one round. Reloading takes the action.",
            house=True,
        ),
        Reference(
            "Skills",
            ("Skill", "Attribute"),
            tuple((each.name, each.attribute) for each in offered(house.all_skills)),
            "MOV is the mean of STR and REF, and DEX the mean of REF and INT.",
            house=True,
        ),
    )


def _outcomes() -> Reference:
    return Reference(
        "Outcomes of techniques",
        ("Result", "Outcome"),
        tuple(
            (f"{each.name}: {grade.label}", each.outcome(grade))
            for each in TECHNIQUES.values()
            for grade in Grade
        ),
        f"Slow is −{SLOWNESS} on the next initiative roll.",
    )


def _modifiers(house: HouseRules) -> Reference:
    return Reference(
        "Techniques",
        ("Technique", "Modifier"),
        tuple(
            (each.name, signed(house.modifier(each)) + ("" if each.modifier else " (house rule)"))
            for each in TECHNIQUES.values()
        ),
        "Each is a check of the fighting style.",
    )


def _checks(house: HouseRules) -> Reference:
    rolls = ("00 to 04", "At or under the target", "Over the target", "95 to 99")
    return Reference(
        "Checks",
        ("d100", "Result"),
        tuple((roll, each.label) for roll, each in zip(rolls, Grade, strict=True)),
        f"A skill scores its attribute plus {house.frame.level_bonus} a level, or half the "
        "attribute if unskilled. Take any half or quarter first, rounding up, then add modifiers.",
        house=True,
    )


def _turn() -> Reference:
    return Reference(
        "A turn",
        ("Fighter", "Checks"),
        (
            ("Attacks or defends, once", "At full"),
            ("Attacks and defends", "Both at half"),
            ("Prone or held", "At half"),
            ("Cannot see", "At quarter"),
            ("Surprised, stunned or out", "Neither acts nor defends"),
        ),
        "A turn is 2 seconds. Initiative is d10 plus a tenth of DEX, rolled every turn.",
        house=True,
    )


def _locations() -> Reference:
    return Reference(
        "Hit locations",
        ("Units digit", "Location", "When full"),
        tuple(
            (str(digit), name, "Knocked out; fatal if all wounds" if key in VITAL else "Useless")
            for digit, (key, name) in enumerate(CHOICES)
        ),
        "Each has a box for every 10 of CON, rounding up. Bare hands do "
        "the attack roll’s tens digit in bruises, at least 1. The attacker may bump the location "
        "by up to their skill level. Bruises on a full location turn into wounds.",
        house=True,
    )


def _healing(house: HouseRules) -> Reference:
    rules = house.healing
    return Reference(
        "Healing",
        ("In each location", "Heals"),
        (
            ("A bruise", f"Every {counted(rules.bruise_hours, 'hour')}"),
            ("The first wound", f"After {counted(rules.first_wound_days, 'day')}"),
            ("Each later wound", f"Every {counted(rules.wound_days, 'day')}"),
            (f"{counted(rules.first_aid, 'wound')} more", "With first aid, once"),
        ),
        house=True,
    )
