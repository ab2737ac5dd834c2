"""Choosing who may read a secret passage."""

from collections.abc import Collection

from campaign import limits
from campaign.log.write import Draft, Write
from campaign.models import Revealable, Seat
from campaign.models.records import join_path
from campaign.reading.audiences import GM, TABLE, admits, only
from campaign.texts.slips.operations import send_slips
from rules.refusal import Refusal


def reveal_passage(write: Write, record: Revealable, field: str, key: str, to: str = TABLE) -> None:
    """`to` is `TABLE` or one seat's key. Whoever could read the passage before still can."""
    before = _readers_now(write, record, field, key)
    draft = write.entry("passage.revealed", record, "has a secret passage revealed")
    set_cleared(draft, record, [key], to, cleared=True)
    told = [each for each in _readers(write, record, field, key) if each not in before]
    # The entry never has the words, since the log could not hide them again.
    draft.entry.audience = (
        TABLE if told and to == TABLE == record.readers_of(field) else only(*told)
    )
    send_slips(draft, record, "More is revealed", to=only(*told))
    draft.discard_if_empty()


def hide_passage(write: Write, record: Revealable, field: str, key: str, who: str = TABLE) -> None:
    """From one seat or, with `TABLE`, from all. Players are not told."""
    _readers_now(write, record, field, key)
    draft = write.entry("passage.hidden", record, "has a passage hidden again")
    if who == TABLE:
        for reader in list(record.cleared.get(key, ())):
            set_cleared(draft, record, [key], reader, cleared=False)
    else:
        hide_from(draft, record, key, who)
    draft.discard_if_empty()


def hide_from(draft: Draft, record: Revealable, key: str, reader: str) -> None:
    """If the whole table could read it, the other players still can."""
    if TABLE in record.cleared.get(key, ()):
        set_cleared(draft, record, [key], TABLE, cleared=False)
        for each in draft.write.campaign.seats.players().exclude(key=reader):
            set_cleared(draft, record, [key], each.key, cleared=True)
    set_cleared(draft, record, [key], reader, cleared=False)


def set_cleared(
    draft: Draft, record: Revealable, keys: Collection[str], reader: str, *, cleared: bool
) -> None:
    """It is logged even if it was so already, so that it outlasts the undo of an earlier one."""
    _check_count(keys)
    for key in sorted(keys):
        draft.set(record, join_path("cleared", key, reader), cleared or None, always=True)


def _readers_now(write: Write, record: Revealable, field: str, key: str) -> list[Seat]:
    record.refresh_from_db()
    passages = record.passages_of(field)
    if key not in passages:
        raise Refusal("That passage has been reworded or removed. Look at the text again.")
    _check_count(passages)
    return _readers(write, record, field, key)


def _readers(write: Write, record: Revealable, field: str, key: str) -> list[Seat]:
    """The players who read the passage because it is revealed."""
    audiences = (record.clearances().get(key, GM), record.readers_of(field))
    players = (each for each in write.campaign.seats.players() if not record.kept_by(each))
    return [each for each in players if all(admits(audience, each) for audience in audiences)]


def _check_count(passages: Collection[str]) -> None:
    if len(passages) > limits.PASSAGES:
        raise Refusal(
            f"This text has {len(passages):,} secret passages; the limit is {limits.PASSAGES}."
        )
