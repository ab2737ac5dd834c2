"""An undo under way, and what the GM must see of it first."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from hashlib import sha256

from campaign.log.undo.flips import Flips, in_order
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Record
from campaign.models.records import RECORD_TYPES
from rules.refusal import Refusal

SEEN = "seen"  # among the answers: the digest of the concerns that the GM was shown


@dataclass(frozen=True)
class Concern:
    text: str
    entries: tuple[Entry, ...] = ()  # that it is about
    name: str = ""  # of its answer, if it has choices
    choices: tuple[tuple[str, str], ...] = ()
    versions: tuple[tuple[str, str], ...] = ()  # of a text, each under a heading


class Contested(Refusal):
    """The undo was not made. To make it, try again with the digest and any answers."""

    def __init__(self, concerns: list[Concern], changes: list[Change]) -> None:
        super().__init__("Later play rests on that. Ask the GM to undo it.")
        self.concerns, self.changes = concerns, changes

    @property
    def digest(self) -> str:
        shown = [(c.text, [each.key for each in c.entries], c.versions) for c in self.concerns]
        return sha256(repr(shown).encode()).hexdigest()[:16]


@dataclass
class Reversal:
    write: Write
    flips: Flips
    answers: Mapping[str, str]
    concerns: list[Concern] = field(default_factory=list)
    # Called with the undo's own draft, once every value has been put back.
    afterwards: list[Callable[[Draft], None]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)  # of the entries that flip
    records: dict[str, Record] = field(default_factory=dict)  # that those changed, by key

    def load(self) -> None:
        campaign, self.changes = self.write.campaign, self.flips.changes()
        self.records[campaign.state.key] = campaign.state  # the write reads this very instance
        for name in {each.record_type for each in self.changes}:
            keys = {each.record_key for each in self.changes if each.record_type == name}
            records = RECORD_TYPES[name].objects.filter(campaign=campaign).order_by()
            for record in records.filter(key__in=keys - self.records.keys()):
                record.campaign = campaign
                self.records[record.key] = record

    def warn(self, text: str, entries: Iterable[Entry] = ()) -> None:
        # Copies, so that they are shown as they stand and not as the undo goes on to mark them.
        self.concerns.append(Concern(text, tuple(map(copy, in_order(entries)))))

    def ask(
        self,
        name: str,
        text: str,
        choices: Mapping[str, str],
        versions: Iterable[tuple[str, str]] = (),
    ) -> str:
        """The GM's choice. Until there is one it is blank, and the undo will not be kept."""
        self.concerns.append(Concern(text, (), name, tuple(choices.items()), tuple(versions)))
        return self.answers[name] if self.answers.get(name) in choices else ""

    def insist_on_consent(self, draft: Draft) -> None:
        """Consent is to what was shown, so it lapses if play has moved on meanwhile."""
        contested = Contested(self.concerns, draft.changes)
        answered = all(
            self.answers.get(each.name) in dict(each.choices) for each in self.concerns if each.name
        )
        seen = self.write.by_gm and self.answers.get(SEEN) == contested.digest
        if self.concerns and not (seen and answered):
            raise contested
