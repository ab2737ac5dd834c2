"""Chooses the facts that are not locked, so that all of them agree."""

from collections.abc import Mapping, Sequence
from typing import Any

from missions.writer.casting import Casting
from missions.writer.circumstances import Circumstances
from missions.writer.dealer import misfit, narrow
from missions.writer.facts import LABELS, WITNESSES, Facts, History, Place
from missions.writer.frames import GENERAL, Frame
from missions.writer.history import agrees, choose_history, histories, is_called
from missions.writer.holding import Holding
from missions.writer.places import cities_for, mentions
from missions.writer.plotting import Plotting
from missions.writer.rows import Row
from missions.writer.titles import choose_title
from missions.writer.tone import City, Organisation, Tone
from rules.refusal import Refusal

WORDING = ("greeting", "situation", "order", "plot_line", "introduction", "sign_off", "rounds")
CON_RESTS = 6  # missions; in a game of deceptions, a con comes round sooner than the other types


class Chooser:
    def __init__(
        self,
        tone: Tone,
        seed: int,
        circumstances: Circumstances,
        locked: Mapping[str, Any],
        wanted: Mapping[str, Any],
    ) -> None:
        self.tone, self.circumstances, self.typed = tone, circumstances, circumstances.typed
        self.cities = cities_for(tone, self.typed)
        # What the GM has typed counts for more than a lock.
        overruled = {"place": self.cities is not tone.cities, "terrain": self.typed.terrain}
        binding = {name: value for name, value in locked.items() if not overruled.get(name)}
        self.holding = holding = Holding(seed, circumstances, binding, {**wanted, **locked})
        self.locked, self.held, self.seen = holding.locked, holding.held, holding.seen
        self.rng, self.dealer = holding.rng, holding.dealer

    def choose(self) -> Facts:
        holding, held, typed, voice = self.holding, self.held, self.typed, self.tone.voice
        frame, city = self._frame_and_city()
        own, history = frame.mission_type, self._history()
        organisation = self._organisation(history)
        casting = Casting(holding, frame, city.language, self.circumstances.team)
        casting.cast += filter(None, (history.villain, history.contact))
        plot = Plotting(holding, frame, self.circumstances.team).choose()
        titles = [*(each.title for each in self.circumstances.past), *self.circumstances.shelved]
        titles += (facts.title for facts in self.seen)
        terrains = narrow(frame.site.terrains, lambda name: name == held.terrain)
        return Facts(
            title=held.title or choose_title(voice, self.dealer, titles),
            mission_type=own.key,
            risk=typed.risk or held.risk or self.rng.randint(*own.risks),
            organisation=organisation.key,
            history=history,
            place=self._place(frame, city),
            terrain=typed.terrain or self.rng.choice(terrains),
            deadline=" ".join(typed.deadline.split())
            or held.deadline
            or f"{self.rng.choice(voice.days)} at {self.rng.choice(own.hours)}",
            wording=self._wording(frame, history),
            villain=casting.villain(history.villain, organisation.language, organisation.ranks),
            contact=casting.contact(history.contact),
            matter=casting.matter(),
            runner=casting.runner(),
            **{name: holding.row(name, frame.deck(name)).key for name in (*GENERAL, "objective")},
            **casting.suspects(),
            **{WITNESSES[stage]: casting.local(WITNESSES[stage]) for stage in plot["stages"]},
            **plot,
        )

    def _frame_and_city(self) -> tuple[Frame, City]:
        frames = self._frames()
        types = list({frame.mission_type.key: frame.mission_type for frame in frames}.values())
        cons = [each for each in types if each.shape == "con" and self.circumstances.prep_time]
        used = (
            facts.mission_type
            for age, facts in enumerate(self.seen)
            if age < CON_RESTS or all(facts.mission_type != each.key for each in cons)
        )
        own = self.dealer.row("mission", [*types, *cons], used, self.holding.seed)
        frames = [frame for frame in frames if frame.mission_type is own]

        sites = [(frame, city) for frame in frames for city in self._cities_with(frame)]
        if locals_ := [each for name, each in self.locked.people.items() if name != "villain"]:
            sites = list(narrow(sites, lambda site: site[1].language == locals_[0].language))
        been = [facts.place for facts in self.seen if facts.place]
        kind = self.dealer.word((frame.kind for frame, _ in sites), (each.kind for each in been))
        here = {city.name: (frame, city) for frame, city in sites if frame.kind == kind}
        return here[self.dealer.word(here, (each.city for each in been))]

    def _frames(self) -> Sequence[Frame]:
        """Those that fit every lock and, as far as can be, the GM's words and the wishes."""
        tone, typed, struck = self.tone, self.typed, self.dealer.struck
        if not (types := self.dealer.allowed(tone.mission_types)):
            raise Refusal("So much is struck that no mission is left. Allow a subject.")
        kinds = {kind for city in self.cities for kind in city.sites}
        frames: Sequence[Frame] = [
            Frame(tone, own, kind)
            for own in types
            for kind in own.site_kinds or tone.sites
            if kind in kinds
        ]
        if not frames:
            raise Refusal("So much is struck that no mission is left for that place.")
        for name in self.locked.values():
            frames = [each for each in frames if self._admits(each, name, self.locked)]
            if not frames:
                raise misfit(LABELS[name])
        if typed.kind:
            frames = narrow(frames, lambda each: each.mission_type.kind == typed.kind)
        if typed.objective:
            frames = narrow(frames, lambda each: mentions(typed.objective, each.mission_type.words))
        if typed.terrain:
            frames = narrow(frames, lambda each: typed.terrain in each.site.terrains)
        frames = narrow(frames, lambda each: each.admits("mission_type", self.held, struck))
        frames = narrow(frames, lambda each: self._admits(each, "place", self.held))
        if place := self.held.place:  # a hotel that is moved to another city is still a hotel
            frames = narrow(frames, lambda each: each.kind == place.kind)
        return frames

    def _admits(self, frame: Frame, name: str, facts: Facts) -> bool:
        if name == "place":
            return any(_is_at(facts.place, frame, city) for city in self.cities)
        return frame.admits(name, facts, self.dealer.struck)

    def _cities_with(self, frame: Frame) -> Sequence[City]:
        cities = [city for city in self.cities if frame.kind in city.sites]
        return narrow(cities, lambda city: _is_at(self.held.place, frame, city))

    def _place(self, frame: Frame, city: City) -> Place:
        held, site = self.held.place, city.sites[frame.kind]
        if held and held.city == city.name:
            return held.model_copy(update={"kind": frame.kind, "site": site})
        haven, station = self.rng.choice(city.havens), self.rng.choice(city.drops)
        return Place(city=city.name, kind=frame.kind, site=site, haven=haven, station=station)

    def _history(self) -> History:
        tone, held = self.tone, self.held
        possible = list(histories(tone, self.dealer, self.circumstances, self.holding.past))
        if history := self.locked.history:
            # Its villain or contact can still be overruled by a lock of their own.
            return history if history.hunter or agrees(history, self.locked, tone) else History()
        if history := held.history:
            # Whoever it brought back is missing when they are the one being rerolled.
            brought = {"hunter": "organisation"}.get(history.sort, history.sort)
            stays = brought not in ("villain", "contact", "organisation") or getattr(held, brought)
            fits = history.hunter or agrees(history, held, tone)
            return history if stays and fits and history in possible else History()
        possible = [each for each in possible if agrees(each, held, tone)]
        return choose_history(self.dealer, possible, self.seen)

    def _organisation(self, history: History) -> Organisation:
        """For a hunter that the lists lack, it gives only the villain's rank and language."""
        rows: Sequence[Organisation] = self.dealer.allowed(self.tone.organisations)
        villain = self.locked.villain or history.villain
        if history.hunter and not self.locked.organisation:
            rows = narrow(rows, lambda row: is_called(row.text, history.hunter))
        elif (
            villain
            and not self.locked.organisation
            and (history.villain or not self.held.organisation)
        ):
            old = {
                facts.organisation
                for facts in self.holding.past
                if facts.villain and facts.villain.full == villain.full
            }
            rows = narrow(rows, lambda row: row.key in old)
            rows = narrow(rows, lambda row: row.language == villain.language)
        return self.holding.row("organisation", rows)

    def _wording(self, frame: Frame, history: History) -> dict[str, str]:
        """Locked wording gives way where it belongs to another type of mission."""
        decks: dict[str, Sequence[Row]] = {part: frame.deck(part) for part in WORDING}
        if history.sort:
            decks["echo"] = frame.suited(self.tone.past[history.sort])
        wording = {}
        for part, rows in decks.items():
            used = (facts.wording.get(part) for facts in self.seen)
            wording[part] = self.holding.pick(
                "wording", rows, self.held.wording.get(part, ""), used
            ).key
        return wording


def _is_at(place: Place | None, frame: Frame, city: City) -> bool:
    return (
        place is not None
        and (place.city, place.kind) == (city.name, frame.kind)
        and frame.kind in city.sites
    )
