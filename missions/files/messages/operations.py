"""The private line. Outside, every envelope from the GM is alike, whatever it holds."""

from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import GM, only
from campaign.texts.slips.operations import clear_away, send_slip
from campaign.texts.slips.projections import waiting_for
from missions.files.notices import word_to
from missions.models import Message
from rules.refusal import Refusal
from rules.working import Line

DECOY = "Nothing for you this time. Keep a straight face."


def message_player(
    write: Write, to: Seat, text: str, *, loyalty: bool = False, decoys: bool = False
) -> None:
    """With `decoys`, every other player's phone shows an envelope at the same moment."""
    players = list(write.campaign.seats.players())
    if to not in players:
        raise Refusal(f"{to} is no longer a player at this table.")
    seats = players if decoys else [to]
    draft = word_to(write, "envelope.sent", seats, "Sealed envelope", "arrives")
    for seat in seats:
        if seat != to:
            _seal(draft, seat, Message.Sort.DECOY, DECOY)
        else:
            _seal(draft, seat, Message.Sort.LOYALTY if loyalty else Message.Sort.FROM_GM, text)
    _tell_gm(draft, f"{'Loyalty for' if loyalty else 'To'} {to}:", text)


def message_gm(write: Write, text: str) -> None:
    seat = write.seat
    assert seat
    draft = word_to(write, "envelope.sent", [seat], seat.name, "sends the GM a sealed envelope")
    _seal(draft, seat, Message.Sort.TO_GM, text)
    _tell_gm(draft, "", text)


def mark_read(write: Write, player: Seat, to: int) -> None:
    """What the writer was sent on a player's line, up to a stamp. Nothing goes into the log."""
    reader = write.seat
    assert reader
    received = Message.objects.visible_to(reader).filter(Message.addressed_to(reader))
    unread = received.filter(seat=player, opened=False, stamp__lte=to)
    clear_away(write, waiting_for(reader).filter(record_key__in=unread.values("key")))
    if unread.update(opened=True):
        write.touch(Message())


def _seal(draft: Draft, player: Seat, sort: str, text: str) -> None:
    message = draft.create(Message(seat=player, sort=sort, text=text, audience=only(player)))
    reader = GM if sort == Message.Sort.TO_GM else only(player)
    send_slip(draft, message, message.subject, reader)


def _tell_gm(draft: Draft, lead: str, text: str) -> None:
    """A player's log lies open on the table, so only the GM's has the words."""
    draft.say(Line(text, lead=lead, role="markdown"), GM)
