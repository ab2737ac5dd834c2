"""What the writer hands back: a whole mission, and the facts that it was written from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from missions.outlines import Outline, told_apart
from missions.writer.cases import Case
from missions.writer.circumstances import Circumstances
from missions.writer.clues import HANDOUT, Laid, Trail
from missions.writer.dealer import find
from missions.writer.facts import LABELS, PEOPLE, SCENES, SECRET, Facts
from missions.writer.frames import GENERAL
from missions.writer.scenes import PLAN, plan_of, scenes_of
from missions.writer.tape import briefing_of
from missions.writer.tone import Tone
from missions.writer.truth import MOST_CAST, Figure, clock_of, conclusion_of, figures_of, truth_of
from rules.words import counted

LONGEST_NAME = 120


@dataclass(frozen=True)
class Fact:
    name: str
    label: str
    text: str
    value: Any  # plain JSON, to be stored and passed back unread
    secret: bool

    @property
    def group(self) -> str:
        return "people" if self.name in PEOPLE else "scenes" if self.name in SCENES else "briefing"


@dataclass(frozen=True)
class Draft:
    facts: tuple[Fact, ...]
    shape: str
    outline: Outline
    scenes: tuple[str, ...]  # the name of the fact of each of the outline's scenes
    clues: Mapping[str, tuple[Laid, ...]]  # by the same names
    cast: Mapping[str, Figure]  # by their part
    drawings: Mapping[str, str]  # SVG, by the names that the outline gives its pictures

    @property
    def values(self) -> dict[str, Any]:
        return {fact.name: fact.value for fact in self.facts}

    @property
    def briefing(self) -> Outline:
        """For a GM who wants no scenes. The clock and the site's obstacles become plain text."""
        outline = self.outline
        site, (clock,) = outline.scenes[self.scenes.index("site")], outline.clocks
        obstacles = (
            "\n".join((f"- {e.text}", *(f"  - {way}" for way in e.ways))) for e in site.obstacles
        )
        truth = f"{outline.truth}\n\nIf the team does nothing:\n\n{clock.note}"
        return replace(
            outline,
            truth=truth,
            obstacles="\n".join(obstacles),
            notes="",
            cast="",
            scenes=(),
            conclusions=(),
            clocks=(),
        )


def compose(facts: Facts, tone: Tone, circumstances: Circumstances) -> Draft:
    case = Case(facts, tone, circumstances)
    titles = (case.say(row.text, name)[:LONGEST_NAME] for name, row in case.scenes.items())
    trail = Trail(case, dict(zip(case.scenes, told_apart(titles, LONGEST_NAME), strict=True)))
    plan, figures = plan_of(case), figures_of(case)
    scenes, cast = scenes_of(case, trail, plan, figures), dict(list(figures.items())[:MOST_CAST])
    outline = Outline(
        **briefing_of(case),  # type: ignore[arg-type]
        setback=case.say(case.line("setback")),
        truth=truth_of(case),
        notes=_advice(case),
        cast="\n".join(f"- [[{each.name}]], {each.job}. {each.sketch}" for each in cast.values()),
        kind=case.own.kind,
        risk=facts.risk,
        terrain=facts.terrain,
        scenes=tuple(scenes.values()),
        conclusions=(conclusion_of(case),),
        clocks=(clock_of(case),),
    )
    texts = {**_texts(case, outline), **trail.names}
    return Draft(
        facts=tuple(
            Fact(name, LABELS[name], texts[name], value, name in SECRET)
            for name, value in facts.values().items()
        ),
        shape=case.own.shape,
        outline=outline,
        scenes=tuple(scenes),
        clues={name: tuple(trail.laid[name]) for name in scenes},
        cast=cast,
        drawings={PLAN: plan.svg, HANDOUT: trail.handout},
    )


def _advice(case: Case) -> str:
    advice = f"{case.frame.shape.advice} Tick the clock when they lose time or make a noise."
    if not case.secret:
        return advice
    label = "In Prep Time" if case.circumstances.prep_time else "To prepare"
    return f"{advice}\n\n**{label}:** {case.confide(case.secret.prepare)}"


def _texts(case: Case, outline: Outline) -> dict[str, str]:
    """How each fact reads in the GM's list of them."""
    facts, about = case.facts, {"subject": "{subject.full}, {subject.job}", "stake": "{stake}"}
    matter = (about[each] for each in about if getattr(case.matter, each))
    site = case.frame.site.obstacles
    return {
        **{name: case.say(case.line(name)) for name in GENERAL},
        **{
            name: getattr(outline, name)
            for name in ("title", "place", "deadline", "drop", "objective", "setback")
        },
        **{name: f"{each.full}, {each.job}" for name, each in case.people.items()},
        "mission_type": case.own.text,
        "risk": str(facts.risk),
        "organisation": case.say("{organisation}"),
        "history": case.confide(case.echo.event.text) if case.echo else "Nothing",
        "terrain": facts.terrain,
        "matter": case.say("; ".join(matter)) or case.own.text,
        "wording": case.say(case.line("sign_off")),
        "truth": outline.conclusions[0],
        "obstacles": " ".join(
            case.confide(find(site, key).text, "site") for key in facts.obstacles
        ),
        "stages": counted(len(outline.scenes), "scene"),
        "clues": counted(len(outline.all_clues), "clue"),
        "handout": case.say(find(case.tone.handouts, facts.handout).text, "finale"),
        "plan": case.say("Plan of {site}"),
    }
