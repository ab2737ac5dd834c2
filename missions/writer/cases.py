"""A mission's facts with their rows looked up, ready to be put into words."""

import re
from dataclasses import dataclass
from functools import cached_property

from missions.writer.circumstances import Circumstances
from missions.writer.deadlines import fitted, moment_in
from missions.writer.dealer import find
from missions.writer.facts import SUSPECTS, WITNESSES, Facts, History, Matter, Place
from missions.writer.frames import Frame
from missions.writer.people import Person
from missions.writer.phrasing import fill
from missions.writer.rows import (
    Betrayal,
    Echo,
    Finale,
    Lead,
    MissionType,
    Secret,
    Setting,
    Suspicion,
)
from missions.writer.tone import Tone
from rules.words import listed


@dataclass(frozen=True)
class Case:
    facts: Facts
    tone: Tone
    circumstances: Circumstances

    @cached_property
    def place(self) -> Place:
        assert self.facts.place
        return self.facts.place

    @cached_property
    def matter(self) -> Matter:
        assert self.facts.matter
        return self.facts.matter

    @property
    def history(self) -> History:
        return self.facts.history or History()

    @cached_property
    def own(self) -> MissionType:
        return find(self.tone.mission_types, self.facts.mission_type)

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.tone, self.own, self.place.kind)

    @cached_property
    def people(self) -> dict[str, Person]:
        """By their part, each with a job."""
        people = self.facts.people
        jobs = {
            "villain": f"of {self.organisation}",
            "runner": find(self.tone.runners, people["runner"].part).text,
            **dict(zip(SUSPECTS, self.own.suspects, strict=False)),
            **{WITNESSES[stage]: lead.witness.job for stage, lead in self.leads.items()},
        }
        return {
            name: each.model_copy(update={"job": jobs.get(name, each.job)})
            for name, each in people.items()
        }

    @cached_property
    def organisation(self) -> str:
        return self.history.hunter or find(self.tone.organisations, self.facts.organisation).text

    @cached_property
    def leads(self) -> dict[str, Lead]:
        facts = self.facts
        return {each: find(self.frame.leads(each), getattr(facts, each)) for each in facts.stages}

    @cached_property
    def finale(self) -> Finale:
        return find(self.own.finales, self.facts.finale)

    @cached_property
    def scenes(self) -> dict[str, Setting]:
        """By the name of each one's fact, in the likely order of play."""
        facts = self.facts
        rows: dict[str, Setting] = {
            "opening": find(self.own.openings, facts.opening),
            "middle": find(self.own.middles, facts.middle),
            "site": find(self.frame.site.scenes, facts.site),
            "finale": self.finale,
            **self.leads,
        }
        return {name: rows[name] for name in self.frame.shape.scenes(facts.stages)}

    @cached_property
    def secret(self) -> Secret | None:
        """None, where the secret is who the culprit is."""
        return None if self.suspects else find(self.frame.secrets, self.facts.truth)

    @cached_property
    def suspects(self) -> dict[str, Suspicion]:
        people = self.facts.people
        return {
            each: find(self.tone.suspicions, people[each].part)
            for each in SUSPECTS
            if each in people
        }

    @property
    def betrayal(self) -> Betrayal:
        return find(self.tone.betrayals, self.facts.clues["betrayal"][0])

    @cached_property
    def echo(self) -> Echo | None:
        sort = self.history.sort
        return find(self.tone.past[sort], self.facts.wording["echo"]) if sort else None

    @property
    def inner(self) -> str:
        return self.own.job.room or self.frame.site.inner

    @cached_property
    def _known(self) -> dict[str, object]:
        """An absent fact is left out, so that asking for it fails instead of printing "None"."""
        place, site, history, own = self.place, self.frame.site, self.history, self.own
        stake = self.matter.stake and find(own.stakes, self.matter.stake).text
        slots = {
            **{each: self.people.get(each) for each in ("villain", "contact", "subject", "runner")},
            "suspects": listed(self.people[each].full for each in self.suspects),
            "traitor": own.traitor,
            "organisation": self.organisation,
            "plot": find(self.tone.voice.plots, self.facts.plot).text,
            "stake": stake,
            "the_stake": re.sub("^an? ", "the ", stake),
            "at": site.at,
            "site": place.site,
            "inner": f"the {self.inner}",
            "office": f"the {site.office}",
            "guardroom": f"the {site.guardroom}",
            "haven": place.haven,
            "deadline": moment_in(self.facts.deadline),
            "earlier": history.title and f"Operation {history.title}",
            "matter": history.objective or history.thread,
            "agent": history.agent,
            "cover": history.cover,
        }
        where = place.city and f"{site.preposition} {place.city}"
        return {name: slot for name, slot in slots.items() if slot} | {"where": where}

    def say(self, line: str, scene: str = "", *, sentence: bool = True, **more: object) -> str:
        """For what players may hear. `scene` gives the line its {place}, and any {witness}."""
        line = fitted(line, self.facts.deadline, self.tone.voice.days)
        if scene in WITNESSES:
            more["witness"] = self.people[WITNESSES[scene]]
        if scene and "{place" in line:
            more["place"] = self.place_of(scene)
        return fill(line, self._known | more, sentence=sentence)

    def confide(self, line: str, scene: str = "", **more: object) -> str:
        """For the GM alone, so it may name the culprit."""
        if self.suspects:
            more["culprit"] = self.people[self.facts.truth]
        return self.say(line, scene, sentence=True, **more)

    def place_of(self, scene: str) -> str:
        typed = " ".join(self.circumstances.typed.places.get(scene, "").split())
        return typed or self.say(self.scenes[scene].place, scene, sentence=False)

    def line(self, name: str) -> str:
        """The row that a fact or a part of the wording names, unfilled."""
        key = self.facts.wording.get(name) or getattr(self.facts, name)
        return find(self.frame.deck(name), key).text
