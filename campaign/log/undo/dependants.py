"""Later entries that make no sense without one that is undone, and so go with it."""

from campaign.log.undo import stretches
from campaign.log.undo.reversals import Reversal
from campaign.models import Change, Entry
from campaign.models.records import split_path
from rules.refusal import Refusal


def take_dependants(reversal: Reversal) -> list[Entry]:
    """Returns those that are in the log, which the GM is shown first."""
    flips, own = reversal.flips, set(reversal.flips.undone)
    while True:
        reversal.load()
        resting = [*stretches.left_outside(flips, reversal.changes), *_built_on(reversal)]
        fresh = {each.key: each for each in resting if each.key not in flips.restored}
        if not fresh:
            break
        for entry in fresh.values():
            flips.take_tap(entry)
    stretches.refuse_overlaps(flips, reversal.changes)
    later = [each for key, each in flips.undone.items() if key not in own and not each.quiet]
    if later:
        reversal.warn("What came later rests on it, and is undone too.", later)
    return later


def _built_on(reversal: Reversal) -> list[Entry]:
    """Each version of a house table holds the ones before it, so none can be taken out alone."""
    flips, resting = reversal.flips, []
    for change in reversal.changes:
        record = reversal.records[change.record_key]
        if split_path(change.path)[0] not in record.cumulative:
            continue
        later = Change.objects.to(record.campaign_id, [record.key], change.path).meant()
        for each in later.filter(stamp__gt=change.stamp, idle=False).select_related("entry"):
            if each.entry.undone or each.entry.key in flips.undone:
                continue
            if change.entry.key in flips.restored:
                raise Refusal(f"That cannot be restored, since “{each.entry}” came after it.")
            resting.append(each.entry)
    return resting
