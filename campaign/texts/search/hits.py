"""The index only proposes records. A hit is made from what its seat may see, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from campaign.log.cards import Card, card, log_of
from campaign.log.values.kinds import Words
from campaign.models import Entry, FoldedText, Record, Seat
from campaign.models.records import RECORD_TYPES
from campaign.texts.markdown import plain
from campaign.texts.search.snippets import Piece, snippet
from campaign.texts.sources import Text
from rules.words import fold

FIRST_FEW = 5
PAGE = 30
MOST_AT_ONCE = 500  # entries to load, if many that are proposed turn out to be no hits


@dataclass(frozen=True)
class Hit:
    title: list[Piece]
    snippet: list[Piece]
    address: str
    cursor: int  # to go on from here: a count of hits or, in the log, a stamp
    at: datetime | None = None
    undone: bool = False


@dataclass(frozen=True)
class Group:
    type_name: str
    heading: str
    hits: list[Hit]
    more: bool


def searched_types() -> dict[str, type[Record]]:
    """The searched record types, sorted by heading, with the log last."""
    types = (each for each in RECORD_TYPES.values() if each.searched)
    ordered = sorted(types, key=lambda each: (each is Entry, _heading(each)))
    return {each.type_name: each for each in ordered}


def search(seat: Seat, words: Sequence[str], within: str = "", after: int = 0) -> list[Group]:
    """The first few hits of each type or a page of one. A hit holds every one of the words."""
    groups, most = [], PAGE if within else FIRST_FEW
    for name, record_type in searched_types().items():
        if within not in ("", name):
            continue
        if record_type is Entry:
            found = _in_log(seat, words, after, most + 1)
        else:
            found = _in_records(record_type, seat, words, after)
        if hits := list(islice(found, most + 1)):
            groups.append(Group(name, _heading(record_type), hits[:most], len(hits) > most))
    return groups


def _heading(record_type: type[Record]) -> str:
    plural = str(record_type._meta.verbose_name_plural)
    return "Log" if record_type is Entry else plural.capitalize()


def _proposed(record_type: type[Record], seat: Seat, words: Sequence[str]) -> QuerySet[FoldedText]:
    """Rows with the longest word, of the records that have the others too in any of their rows."""
    rows = FoldedText.objects.visible_to(seat).filter(record_type=record_type.type_name)
    longest, *others = sorted(words, key=len, reverse=True)
    alongside = rows.filter(record_key=OuterRef("record_key"))
    has_others = (Exists(alongside.filter(text__contains=each)) for each in others)
    return rows.filter(text__contains=longest).filter(*has_others)


def _held(words: Sequence[str], text: str) -> set[str]:
    folded = fold(text)
    return {word for word in words if word in folded}


def _as_read(record: Record, seat: Seat) -> dict[str, str]:
    view, texts = record.view(seat), {}
    for field in record.searched:
        text = getattr(view, field) or ""
        verbatim = isinstance(record.kind_of(field), Words) and not isinstance(text, Text)
        texts[field] = text if verbatim else plain(text)
    return texts


def _best_first(record_type: type[Record], seat: Seat, words: Sequence[str]) -> Iterator[Record]:
    """The proposed records that the seat knows of, by how many of the words their titles hold."""

    def rank(title: str) -> tuple[int, str]:
        folded = fold(title)
        return -sum(word in folded for word in words), folded

    def load(records: QuerySet[Record]) -> list[Record]:
        fields = (each for each in record_type._meta.fields if each.is_relation and not each.null)
        if owners := [each.name for each in fields if each.name != "campaign"]:
            records = records.select_related(*owners)
        loaded = list(records.prefetch_related(*record_type.seen_through))
        for each in loaded:
            for record in (each, *(getattr(each, name) for name in owners)):
                record.campaign = seat.campaign
        return sorted(loaded, key=lambda each: rank(each.found_as(seat)))

    keys = _proposed(record_type, seat, words).values("record_key")
    proposed = record_type.objects.visible_to(seat).filter(key__in=keys)
    if not record_type.titled_by:
        yield from load(proposed)
        return
    titles = dict(proposed.values_list("pk", record_type.titled_by))
    ranked = iter(sorted(titles, key=lambda pk: rank(titles[pk])))
    while batch := list(islice(ranked, PAGE + 1)):
        yield from load(record_type.objects.visible_to(seat).filter(pk__in=batch))


def _in_records(
    record_type: type[Record], seat: Seat, words: Sequence[str], after: int
) -> Iterator[Hit]:
    count = 0
    for seen in _best_first(record_type, seat, words):
        texts = _as_read(seen, seat)
        held = {field: _held(words, text) for field, text in texts.items()}
        if set().union(*held.values()) != set(words):
            continue
        # The field to quote is the one that adds most to the title.
        title, in_title = seen.found_as(seat), _held(words, seen.found_as(seat))
        field = max(held, key=lambda each: (len(held[each] - in_title), len(held[each])))
        if address := seen.found_at(field):
            count += 1
            if count > after:
                quoted = "" if texts[field] in title else texts[field]
                yield Hit(snippet(title, words), snippet(quoted, words), address, count)


def _in_log(seat: Seat, words: Sequence[str], before: int, wanted: int) -> Iterator[Hit]:
    log = reverse("log", args=[seat.campaign.key])
    for entry in _newest_first(seat, words, before, wanted):
        shown = card(entry, seat)
        title, story = f"{shown.subject} {shown.headline}", _story(shown)
        if _held(words, f"{title} {story}") == set(words):
            yield Hit(
                snippet(title, words),
                snippet(story, words),
                f"{log}?before={shown.stamp + 1}",
                shown.stamp,
                shown.at,
                shown.undone,
            )


def _newest_first(seat: Seat, words: Sequence[str], before: int, size: int) -> Iterator[Entry]:
    """The proposed entries. The index is read only as far back as they are asked for."""
    rows = _proposed(Entry, seat, words).order_by("-stamp").values_list("record_key", "stamp")
    while batch := list((rows.filter(stamp__lt=before) if before else rows)[:size]):
        entries = log_of(seat).filter(key__in=[key for key, _ in batch]).order_by()
        yield from sorted(entries, key=lambda each: -each.stamp)
        if len(batch) < size:
            return
        before, size = batch[-1][1], min(2 * size, MOST_AT_ONCE)


def _story(shown: Card) -> str:
    lines = (each.line for each in (*shown.lines, *shown.changes))
    told = [" ".join([line.lead, *(term.text for term in line.terms), line.text]) for line in lines]
    result = (
        [shown.result.lead, *(term.text for term in shown.result.terms)] if shown.result else []
    )
    parts = [*result, *told, shown.reason, shown.ruling or shown.verdict]
    return " · ".join(part.strip() for part in parts if part.strip())
