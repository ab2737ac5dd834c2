"""Bringing a mission's records into step with a draft. Only what differs is changed."""

from collections import Counter
from typing import Any

from campaign import limits
from campaign.log.write import Draft
from campaign.models import Record
from campaign.models.records import join_path
from campaign.texts.pictures.operations import store_drawing
from missions.models import Clock, Clue, Conclusion, Force, Report, Scene
from missions.preparing.briefings.stored import MISSION, THEIRS, Written, digest
from missions.preparing.drafts.claims import Claims, removed, sort_of
from missions.preparing.drafts.holds import facts_of
from missions.preparing.drafts.parts import Drawing, Other, Part, holder_of
from missions.writer import Values
from rules.refusal import Refusal

_MOST: dict[type[Record], int] = {
    Scene: limits.SCENES,
    Clue: limits.CLUES,
    Conclusion: limits.CONCLUSIONS,
    Clock: limits.CLOCKS,
    Force: limits.PLANNED_FIGHTS,
}


class Filling:
    def __init__(self, draft: Draft, claims: Claims) -> None:
        self.draft, self.claims = draft.untold().unreloaded(), claims
        self.records = dict(claims.records)
        self.written = {part: claims.stored.parts[part] for part in self.records}
        self._counts = Counter(
            type(each) for each in (*claims.added, *self.records.values()) if not removed(each)
        )

    def leave_stranded(self, facts: Values) -> None:
        """What the GM has worked on becomes wholly theirs, if its hold had to give way."""
        claims, old = self.claims, self.claims.stored.values
        left = {
            claims.records[part].key
            for part in claims.claimed
            if sort_of(part) in ("scene", "conclusion", "clock")
            and not removed(claims.records[part])
            and facts.get(fact := facts_of(part)[0]) != old.get(fact)
        }

        def is_left(part: str, record: Record) -> bool:
            if isinstance(record, Clue) and part not in claims.claimed:
                return False  # it belongs to the trail, which is laid again
            holders = ((claims.part_of(each), each) for each in claims.within(record))
            return record.key in left or any(is_left(*each) for each in holders)

        for part in [part for part, record in self.records.items() if is_left(part, record)]:
            del self.records[part], self.written[part]

    def put(self, name: str, part: Part) -> None:
        values = {field: self._made(part, field, each) for field, each in part.values.items()}
        if name not in self.records:
            self.records[name] = record = self._create(part, values)
            digests = {each: digest(holder_of(record, each).read(each)) for each in values}
            self.written[name] = Written(record.key, digests)
            return
        record, digests = self.records[name], dict(self.written[name].digests)
        changed, settled = self.claims.changed(name), self.claims.settled(name)
        for field, value in values.items():
            if field in changed:
                digests[field] = THEIRS
            elif field not in settled:
                logged = value.key if isinstance(value, Record) else value
                self._set(holder_of(record, field), field, logged)
                digests[field] = digest(logged)
        self.written[name] = Written(self.written[name].key, digests)

    def drop_all_but(self, wanted: set[str]) -> None:
        """What the GM has claimed stays, and is still followed in case a later draft has it."""
        for name in self.records.keys() - wanted - self.claims.claimed:
            if sort_of(name) not in (MISSION, "dossier"):
                record = self.records.pop(name)
                del self.written[name]
                self._counts[type(record)] -= 1
                for each in dict.fromkeys((record, holder_of(record, "text"))):
                    self.draft.archive(each)

    def _made(self, part: Part, field: str, value: object) -> Any:
        """A value as its column can hold it."""
        match value:
            case Other():
                return holder_of(self.records[value.name], field)
            case Drawing():
                return store_drawing(self.draft.write, value.svg)
            case str() if part.model is not Clue:
                return value[: getattr(part.model._meta.get_field(field), "max_length", None)]
        return value

    def _create(self, part: Part, values: dict[str, Any]) -> Record:
        self._counts[part.model] += 1
        if (most := _MOST.get(part.model)) and self._counts[part.model] > most:
            raise Refusal(f"A mission has at most {most} {part.model._meta.verbose_name_plural}.")
        columns = values | {each: self._made(part, each, part.fixed[each]) for each in part.fixed}
        if part.model is Clue:
            columns["report"] = self.draft.create(Report(text=columns.pop("text")))
        return self.draft.create(part.model(**columns))

    def _set(self, record: Record, field: str, value: Any) -> None:
        now = record.read(field)
        if isinstance(value, dict):  # the GM changes these key by key, and undo replays by path
            for key in sorted(now.keys() | value.keys()):
                if now.get(key) != value.get(key):
                    self.draft.set(record, join_path(field, key), value.get(key))
        elif now != value:
            self.draft.set(record, field, value)
