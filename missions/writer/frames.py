"""A mission type at a kind of site. That pair settles which rows every other fact is dealt from."""

from collections.abc import Sequence
from dataclasses import dataclass

from missions.writer.facts import SUSPECTS, WITNESSES, Facts
from missions.writer.rows import AnyRow, Lead, MissionType, Row, Secret, Site
from missions.writer.shapes import SHAPES, STAGES, Shape
from missions.writer.tone import Tone

# The facts that are one row each, and that only some frames have.
PARTICULAR = (
    *("objective", "setback", "opening", "middle", "site", "finale", "handout"),
    *STAGES,
)
GENERAL = ("plot", "motive", "weakness", "constraint", "favour", "drop")


@dataclass(frozen=True)
class Frame:
    tone: Tone
    mission_type: MissionType
    kind: str

    @property
    def site(self) -> Site:
        return self.tone.sites[self.kind]

    @property
    def shape(self) -> Shape:
        return SHAPES[self.mission_type.shape]

    @property
    def secrets(self) -> Sequence[Secret]:
        """None, where the secret is who the culprit is."""
        decks = {"way in": self.tone.ways_in, "lever": self.tone.levers, "culprit": ()}
        return self.suited(decks[self.shape.secret])

    def suited(self, rows: Sequence[AnyRow]) -> list[AnyRow]:
        marks = {self.mission_type.shape, self.mission_type.ground, self.kind}
        return [row for row in rows if not row.only or row.only & marks]

    def leads(self, stage: str) -> Sequence[Lead]:
        return self.suited(getattr(self.tone, stage))

    def deck(self, name: str) -> Sequence[Row]:
        """The rows for one fact, or for one part of the wording."""
        if name in STAGES:
            return self.leads(name)
        voice, own = self.tone.voice, self.mission_type
        decks: dict[str, Sequence[Row]] = {
            "plot": voice.plots,
            "motive": voice.motives,
            "weakness": voice.weaknesses,
            "constraint": voice.constraints,
            "favour": voice.favours,
            "drop": voice.drop_spots,
            "greeting": voice.greetings,
            "plot_line": voice.plot_lines,
            "introduction": voice.introductions,
            "sign_off": voice.sign_offs,
            "situation": own.situations,
            "order": own.orders,
            "objective": own.objectives,
            "setback": own.setbacks,
            "opening": own.openings,
            "middle": own.middles,
            "finale": own.finales,
            "site": self.site.scenes,
            "obstacles": self.site.obstacles,
            "handout": self.tone.handouts,
            "rounds": self.tone.rounds,
        }
        return self.suited(decks[name])

    def admits(self, name: str, facts: Facts, struck: frozenset[str]) -> bool:
        """Whether one of these facts could be so in this frame."""

        def has(rows: Sequence[Row], *keys: str) -> bool:
            return set(keys) <= {row.key for row in rows if not row.tags & struck}

        value, own = getattr(facts, name), self.mission_type
        if name in (*PARTICULAR, *GENERAL):
            return has(self.deck(name), value)
        if name in SUSPECTS or (name == "truth" and value in SUSPECTS):
            return self.shape.secret == "culprit"
        match name:
            case "mission_type":
                return bool(value == own.key)
            case "matter":
                keys = filter(None, (value.role, value.stake))
                return value.mission_type == own.key and has((*own.subjects, *own.stakes), *keys)
            case "truth":
                return has(self.secrets, value)
            case "obstacles":
                return has(self.deck(name), *value)
            case "terrain":
                return value in self.site.terrains
            case "stages":
                needed = (
                    each
                    for each in STAGES
                    if getattr(facts, each) or getattr(facts, WITNESSES[each])
                )
                return set(needed) <= set(value) <= set(STAGES)
        return True
