"""Whole missions made up at random, with texts that look like a mission's file themselves."""

from dataclasses import fields, is_dataclass

from missions.outlines import (
    Clock,
    Clue,
    Obstacle,
    Outline,
    Picture,
    Pin,
    Scene,
    told_apart,
)

LINES = [
    *("Élodie waits.", "Жуков -> 李", "It is **late**.", "See [[Oda Brill|her]].", "", "", ""),
    *("# Operation Other", "## Briefing", "## The bar", "### Clues", "#### Deep", "Bar\n---"),
    *("> Aloud", "> [!secret]\n> Hush", "> [!text]", "> [!quote] Aloud", ">", "Read aloud:"),
    *("- a cap -> The bar", "  - under", "1. first", "- [x] done", "\tTabbed", "    Indented"),
    *("```", "~~~", "```\n## In code\n```", "%%", "%% aside %%", "<!--", "-->", "---", "***"),
    *("Place: A cellar", "Where: Prague", "Risk: 4", "Clues:", "GM: he lies", "Source: a tap"),
    *("False", "(false)", "->", "| a | b |\n|---|---|", "[a]: b.md", "[^1]: note", "tags: [x]"),
]
NAMES = [
    *("The bar", "the bar", "Café Moskau", "Cast", "Briefing", "Act 1", "Scenes", "Scene: one"),
    *("Scene 2: The dock", "Room #", "*Starred*", "A -> B", "100%% sure", "[[Oda]]", "1. First"),
    *("Background", "Curfew 6", "Dawn: 3 segments", "a_b", "Tom & Jo &amp; Al", "x" * 120, "-"),
]
FIGHTS = ["3 Guards", "Ambush: 2 Vopos (Guard), Officer", "Assassin"]


def text(rng, most=5):
    return "\n".join(rng.choices(LINES, k=rng.randint(0, most))).strip()


def some(rng, make, most=3):
    return tuple(make() for _ in range(rng.randint(0, most)))


def outline(rng, *, pictures=True):
    def name():
        return rng.choice(NAMES)

    def perhaps(value):
        return rng.choice([value, ""])

    def picture():
        pins = some(rng, lambda: Pin(rng.randint(0, 100), 12.5, name(), rng.random() < 0.5), 2)
        return Picture(f"plan {rng.randint(1, 10**6)}.png", perhaps(name()), pins)

    def clue():
        heading = (perhaps(name()), perhaps(name()), perhaps(rng.choice("ABF")))
        handouts = some(rng, picture, pictures)
        words, false = text(rng, 3) or "A cap", rng.random() < 0.3
        return Clue(words, rng.choice(["", *targets]), false, *heading, handouts)

    def obstacle():
        ways = rng.sample(["Stealth, hard: creep", "# Knock", "> Ask", "```", "Bribe -> him"], 2)
        return Obstacle(text(rng, 3) or "A door", tuple(ways[: rng.randint(0, 2)]))

    def parts():
        return {
            "clues": some(rng, clue),
            "fights": some(rng, lambda: rng.choice(FIGHTS), 2),
            "pictures": some(rng, picture, pictures),
        }

    scenes = told_apart(some(rng, name, 4), 120)
    conclusions = rng.sample(["Brandt is the mole", "It was *her*", "1. Odd -> even"], 2)
    targets = [*scenes, *conclusions]
    return Outline(
        *(perhaps(name()) for _ in range(4)),
        *(text(rng) for _ in range(7)),
        kind=perhaps("holding_action"),
        risk=rng.choice([None, 7]),
        terrain=perhaps(name()),
        scenes=tuple(
            Scene(each, *(text(rng) for _ in range(4)), some(rng, obstacle), **parts())
            for each in scenes
        ),
        conclusions=tuple(conclusions),
        clocks=some(rng, lambda: Clock(name(), rng.randint(2, 12), rng.random() < 0.5, text(rng))),
        **parts(),
    )


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from strings_in(each)
    elif is_dataclass(value):
        yield from strings_in(tuple(getattr(value, each.name) for each in fields(value)))
