"""Chooses the people, so that no two sound alike and none is an accidental return."""

from collections.abc import Sequence

from missions.writer.circumstances import Member
from missions.writer.dealer import narrow
from missions.writer.facts import SUSPECTS, Matter
from missions.writer.frames import Frame
from missions.writer.holding import Holding
from missions.writer.people import Person, choose_person
from missions.writer.rows import Row


class Casting:
    def __init__(
        self, holding: Holding, frame: Frame, language: str, team: Sequence[Member]
    ) -> None:
        self.holding, self.frame, self.tone, self.language = holding, frame, frame.tone, language
        self.agents = {word for member in team for word in member.name.split()}
        self.cast = list(holding.held.people.values())
        self.met = [person for facts in holding.seen for person in facts.people.values()]

    def villain(self, returning: Person | None, language: str, ranks: Sequence[str]) -> Person:
        """A new organisation may keep the villain of the old."""
        person = self.holding.locked.villain or returning or self.holding.held.villain
        return self._mannered(person or self._new(language, self.holding.rng.choice(ranks)))

    def contact(self, returning: Person | None) -> Person:
        """The job goes with the site, so that a locked contact can work anywhere."""
        person, staff = self.local("contact", returning), self.frame.site.staff
        if person.job in staff:
            return person
        used = (facts.contact.job for facts in self.holding.seen if facts.contact)
        return person.model_copy(update={"job": self.holding.dealer.word(staff, used)})

    def runner(self) -> Person:
        return self._with_part(self.local("runner"), "runner", self.tone.runners)

    def suspects(self) -> dict[str, Person]:
        if self.frame.shape.secret != "culprit":
            return {}
        people = {name: self.local(name) for name in SUSPECTS}
        deck = self.frame.suited(self.tone.suspicions)
        for name, person in people.items():
            taken = {other.part for each, other in people.items() if each != name}
            free = [row for row in deck if row.key not in taken]
            people[name] = self._with_part(person, "suspect", free)
        return people

    def matter(self) -> Matter:
        holding, own = self.holding, self.frame.mission_type
        held = holding.held.matter
        held = held if held and held.mission_type == own.key else Matter(mission_type=own.key)
        past = [facts.matter for facts in holding.seen if facts.matter]
        stake = own.stakes and holding.pick(
            "stake", own.stakes, held.stake, (m.stake for m in past)
        )
        if not own.subjects:
            return Matter(mission_type=own.key, stake=stake.key if stake else "")
        role = holding.pick("subject", own.subjects, held.role, (m.role for m in past))
        stays = held.subject and (holding.locked.matter or held.subject.language == self.language)
        subject = held.subject if stays and held.subject else self._new(self.language, role.title)
        subject = self._mannered(subject).model_copy(update={"job": role.text})
        return Matter(
            mission_type=own.key, stake=stake.key if stake else "", role=role.key, subject=subject
        )

    def local(self, name: str, returning: Person | None = None) -> Person:
        """Unless they are locked, a move to another country gives them another name."""
        held = getattr(self.holding.held, name)
        stays = held if held and held.language == self.language else None
        person = getattr(self.holding.locked, name) or returning or stays
        return self._mannered(person or self._new(self.language))

    def _new(self, language: str, title: str = "") -> Person:
        rng = self.holding.rng
        self.cast.append(
            choose_person(
                self.tone, rng, language, title, cast=self.cast, met=self.met, agents=self.agents
            )
        )
        return self.cast[-1]

    def _mannered(self, person: Person) -> Person:
        dealer = self.holding.dealer
        allowed = [row.text for row in dealer.allowed(self.tone.manners)]
        struck = {row.text for row in self.tone.manners}.difference(allowed)
        if not person.manner or person.manner in struck:
            taken = {each.manner for each in self.cast}
            free = narrow(allowed, lambda manner: manner not in taken)
            person = person.model_copy(
                update={"manner": dealer.word(free, (p.manner for p in self.met))}
            )
        self.cast.append(person)
        return person

    def _with_part(self, person: Person, label: str, rows: Sequence[Row]) -> Person:
        row = self.holding.pick(label, rows, person.part, (each.part for each in self.met))
        return person.model_copy(update={"part": row.key})
