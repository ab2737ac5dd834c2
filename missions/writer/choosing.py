"""Chooses the facts that are not locked, so that all of them agree."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from missions.writer.briefing import Circumstances
from missions.writer.dealer import Dealer, misfit, narrow
from missions.writer.facts import LABELS, Facts, Matter, Place, read_kept, read_past
from missions.writer.history import choose_history
from missions.writer.obstacles import choose_obstacles
from missions.writer.people import Person, choose_person
from missions.writer.titles import choose_title
from missions.writer.tone import AnyRow, City, MissionType, Row, Tone
from rules.refusal import Refusal
from rules.words import fold

CHANCE_OF_A_HUNTER = 1 / 2


def phrasings(tone: Tone, mission_type: MissionType) -> dict[str, Sequence[Row]]:
    """The parts of the Tape that are only wording."""
    voice = tone.voice
    return {
        "greeting": voice.greetings,
        "situation": mission_type.situations,
        "order": mission_type.orders,
        "plot_line": voice.plot_lines,
        "return": voice.returns,
        "loose_end": voice.loose_ends,
        "introduction": voice.introductions,
        "sign_off": voice.sign_offs,
    }


def listed(tone: Tone, mission_type: MissionType) -> dict[str, Sequence[Row]]:
    """The facts that are one row of a list."""
    voice = tone.voice
    return {
        "plot": voice.plots,
        "motive": voice.motives,
        "weakness": voice.weaknesses,
        "objective": mission_type.objectives,
        "constraint": voice.constraints,
        "favour": voice.favours,
        "drop": voice.drop_spots,
        "truth": voice.truths,
        "setback": mission_type.setbacks,
    }


class Chooser:
    def __init__(
        self, tone: Tone, seed: int, circumstances: Circumstances, kept: Mapping[str, Any]
    ) -> None:
        self.tone, self.circumstances = tone, circumstances
        self.rng = Random(f"briefing {seed}")
        self.dealer = Dealer(self.rng, circumstances.struck)
        self.kept, self.loose = read_kept(kept)
        self.past = [read_past(mission.facts) for mission in circumstances.past]
        self.met = [person for facts in self.past for person in _cast(facts) if person]
        self.cast = [*_cast(self.kept), self.loose.contact]

    def choose(self) -> Facts:
        kept, dealer, voice = self.kept, self.dealer, self.tone.voice
        past = list(zip(self.circumstances.past, self.past, strict=True))
        history = kept.history or choose_history(self.tone, dealer, kept, past)
        # With all else settled, an open villain is a request for somebody new.
        returning = None if kept.history and kept.organisation else history.villain
        organisation, villain = self._enemy(kept.villain or returning)
        mission_type = self._mission_type()
        city, place = self._place(mission_type)
        terrains = self.tone.world.site_kinds[place.kind].terrains
        contact = self.loose.contact
        if not contact or contact.language != city.language:
            contact = kept.contact or self._person(city.language)
        titles = [mission.title for mission in self.circumstances.past]
        titles += self.circumstances.shelved
        return Facts(
            title=kept.title or choose_title(voice, dealer, titles),
            mission_type=mission_type.key,
            risk=kept.risk or self.rng.randint(*mission_type.risks),
            organisation=organisation,
            villain=villain,
            history=history,
            place=place,
            terrain=kept.terrain
            or self.rng.choice(narrow(terrains, lambda name: name == self.loose.terrain)),
            matter=self._matter(mission_type, city),
            deadline=kept.deadline
            or f"{self.rng.choice(voice.days)} at {self.rng.choice(mission_type.hours)}",
            contact=contact,
            wording=self._wording(mission_type),
            obstacles=self._obstacles(),
        ).model_copy(
            update={
                name: self._row(name, rows).key
                for name, rows in listed(self.tone, mission_type).items()
            }
        )

    def _row(self, name: str, rows: Sequence[AnyRow]) -> AnyRow:
        used = [getattr(facts, name) for facts in self.past]
        return self.dealer.row(LABELS[name], rows, getattr(self.kept, name), used)

    def _person(self, language: str, title: str = "") -> Person:
        person = choose_person(self.tone, self.rng, language, title, cast=self.cast, met=self.met)
        self.cast.append(person)
        return person

    def _enemy(self, villain: Person | None) -> tuple[str, Person]:
        rows: Sequence[Any] = self.tone.world.organisations
        if villain and not self.kept.organisation:
            old = {facts.organisation for facts in self.past if facts.villain == villain}
            rows = narrow(self.dealer.allowed(rows), lambda row: row.key in old)
            rows = narrow(rows, lambda row: row.language == villain.language)
        elif self.circumstances.hunters and not self.kept.organisation:
            hunters = {the + fold(n) for n in self.circumstances.hunters for the in ("", "the ")}
            if self.rng.random() < CHANCE_OF_A_HUNTER:
                rows = narrow(self.dealer.allowed(rows), lambda row: fold(row.text) in hunters)
        organisation = self._row("organisation", rows)
        self.cast.append(villain)
        rank = self.rng.choice(organisation.ranks)
        return organisation.key, villain or self._person(organisation.language, rank)

    def _sites(self, mission_type: MissionType) -> list[tuple[City, str]]:
        """Where this type of mission can be set, given the locks."""
        world, place, terrain = self.tone.world, self.kept.place, self.kept.terrain
        return [
            (city, kind)
            for city in world.cities
            for kind in city.sites
            if kind in (mission_type.site_kinds or world.site_kinds)
            and (not place or (place.city, place.kind) == (city.name, kind))
            and (not terrain or terrain in world.site_kinds[kind].terrains)
        ]

    def _mission_type(self) -> MissionType:
        kept, rows = self.kept, self.dealer.allowed(self.tone.mission_types)
        if not rows:
            raise Refusal("So much is struck that no mission is left. Allow a subject.")
        tests = {
            "mission_type": lambda row: row.key == kept.mission_type,
            "matter": lambda row: kept.matter and row.key == kept.matter.mission_type,
            "objective": lambda row: kept.objective in {each.key for each in row.objectives},
            "setback": lambda row: kept.setback in {each.key for each in row.setbacks},
            "place": self._sites,
            "terrain": self._sites,
        }
        for name, fits in tests.items():
            if getattr(kept, name) and not (rows := list(filter(fits, rows))):
                raise misfit(LABELS[name])
        before, place = self.loose.matter, self.loose.place
        others = narrow(rows, lambda row: not before or row.key != before.mission_type)
        return self._row(
            "mission_type",
            narrow(others, lambda row: place and place.kind in (row.site_kinds or [place.kind])),
        )

    def _place(self, mission_type: MissionType) -> tuple[City, Place]:
        sites = self._sites(mission_type)
        if place := self.kept.place or self.loose.place:
            for city, kind in sites:
                if (city.name, kind) == (place.city, place.kind):
                    return city, place
        if contact := self.kept.contact:
            sites = list(narrow(sites, lambda site: site[0].language == contact.language))
        been = [(facts.place.city, facts.place.kind) for facts in self.past if facts.place]
        name = self.dealer.word((city.name for city, _ in sites), (city for city, _ in been))
        here = [site for site in sites if site[0].name == name]
        city, kind = self.rng.choice(narrow(here, lambda site: (name, site[1]) not in been))
        haven, station = self.rng.choice(city.havens), self.rng.choice(city.drops)
        return city, Place(city=name, kind=kind, haven=haven, station=station)

    def _matter(self, mission_type: MissionType, city: City) -> Matter:
        kept = self.kept.matter or Matter(mission_type=mission_type.key)
        past = [facts.matter for facts in self.past if facts.matter]
        label, chosen = LABELS["matter"], dict[str, Any]()
        if mission_type.stakes:
            used = [matter.stake for matter in past]
            chosen["stake"] = self.dealer.row(label, mission_type.stakes, kept.stake, used).key
        if mission_type.subjects:
            used = [matter.role for matter in past]
            role = self.dealer.row(label, mission_type.subjects, kept.role, used)
            subject = kept.subject or self._person(city.language, role.title)
            chosen |= {"role": role.key, "subject": subject.model_copy(update={"job": role.text})}
        return Matter(mission_type=mission_type.key, **chosen)

    def _wording(self, mission_type: MissionType) -> dict[str, str]:
        """Locked wording gives way where it belongs to another type of mission."""
        wording = {}
        for part, rows in phrasings(self.tone, mission_type).items():
            key = self.kept.wording.get(part)
            same = [row for row in self.dealer.allowed(rows) if row.key == key]
            used = [facts.wording.get(part) for facts in self.past]
            wording[part] = self.dealer.row(LABELS["wording"], same or rows, "", used).key
        return wording

    def _obstacles(self) -> tuple[str, ...]:
        rows = self.tone.obstacles
        if not {row.key for row in self.dealer.allowed(rows)} >= set(self.kept.obstacles):
            raise misfit(LABELS["obstacles"])
        used = [key for facts in self.past for key in facts.obstacles]
        team = self.circumstances.team
        return self.kept.obstacles or choose_obstacles(rows, self.dealer, team, used)


def _cast(facts: Facts) -> tuple[Person | None, ...]:
    return facts.villain, facts.contact, facts.matter.subject if facts.matter else None
