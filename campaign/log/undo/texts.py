"""Taking one edit back out of a long text, and leaving the words that came later."""

from collections import defaultdict
from itertools import groupby

from campaign.log.undo.flips import changes_of
from campaign.log.undo.reversals import Reversal
from campaign.log.values.kinds import Words
from campaign.log.values.merging import merge
from campaign.log.write import Draft
from campaign.models import Record

KEEP, PUT_BACK = "keep", "put_back"


def is_text(record: Record, path: str) -> bool:
    kind = record.kind_of(path)
    return isinstance(kind, Words) and kind.long


def take_back_texts(reversal: Reversal, draft: Draft) -> None:
    """Takes an edit out of a long text and leaves later words. A redo takes out the undo's own."""
    places = {(each.record_key, each.path) for each in reversal.changes}
    texts = [(key, path) for key, path in sorted(places) if is_text(reversal.records[key], path)]
    changes = [each for each in changes_of(reversal.flips.taken) if not each.idle] if texts else []
    by_place = defaultdict(list)
    for each in changes:
        by_place[each.record_key, each.path].append(each)
    for key, path in texts:
        record, own = reversal.records[key], by_place[key, path]
        text = now = record.read(path) or ""
        clean = True
        for _, sitting in groupby(reversed(own), lambda change: change.entry_id):
            saves = list(sitting)
            merged = merge(saves[0].after or "", saves[-1].before or "", text)
            text, clean = merged.text, clean and merged.clean
        earlier = own[0].before or "" if own else now
        if not clean:
            chosen = earlier != now and _ask(reversal, record, path, earlier, now) == PUT_BACK
            text = earlier if chosen else now
        draft.set(record, path, text)


def _ask(reversal: Reversal, record: Record, path: str, earlier: str, now: str) -> str:
    kind = record.kind_of(path)
    assert kind is not None
    return reversal.ask(
        f"{record.key}-{path}",
        "Those words were rewritten later. Both versions stay in the history.",
        {KEEP: "Keep it as it is now", PUT_BACK: "Go back to before"},
        [(f"{kind.label}, now", now), (f"{kind.label}, before", earlier)],
    )
