from collections.abc import Collection

from django.db.models import QuerySet

from campaign.log.write import Draft, Write
from campaign.models import Record, Slip
from campaign.reading.audiences import GM, TABLE, admits, narrowest, only
from campaign.texts.slips.projections import waiting_for


def send_slips(
    draft: Draft,
    record: Record,
    words: str,
    *,
    to: str = TABLE,
    already: str = GM,
    at_once: bool = False,
) -> None:
    """A slip for each player in the audience `to` who is not in `already`, except the author.

    Call it after the change, since only those who may know of the record get one.
    """
    told = narrowest(to, record.audience_of())
    for player in draft.write.campaign.seats.players():
        if admits(told, player) and not admits(already, player) and player != draft.write.seat:
            send_slip(draft, record, words, only(player), at_once=at_once)


def send_slip(draft: Draft, record: Record, words: str, to: str, *, at_once: bool = False) -> None:
    """`to` is one player's key, or `GM`."""
    about = {"record_type": record.type_name, "record_key": record.key}
    draft.create(Slip(**about, words=words, audience=to, at_once=at_once))


def put_away(write: Write, keys: Collection[str]) -> None:
    """Those of the seat's own slips that have these keys. Nothing goes into the log."""
    assert write.seat
    clear_away(write, waiting_for(write.seat).filter(key__in=keys))


def clear_away(write: Write, slips: QuerySet[Slip]) -> None:
    if slips.update(put_away=True):
        write.touch(Slip())
