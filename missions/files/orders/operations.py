"""The private line. Outside, every envelope from the GM is alike, whatever it holds."""

from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import GM, only
from missions.files.notices import word_to
from missions.models import Order
from rules.working import Line

DECOY = "Nothing for you this time. Keep a straight face."


def send_order(
    write: Write, to: Seat, text: str, sort: str = Order.Sort.ORDER, *, decoys: bool = False
) -> None:
    """With `decoys`, every other player's phone shows an envelope at the same moment."""
    others = write.campaign.seats.players().exclude(pk=to.pk)
    sealed = [Order(seat=to, sort=sort, text=text, audience=only(to))]
    if decoys:
        sealed += [
            Order(seat=each, sort=Order.Sort.DECOY, text=DECOY, audience=only(each))
            for each in others
        ]
    seats = [each.seat for each in sealed]
    draft = word_to(write, "envelope.sent", seats, "Sealed envelope", "arrives")
    for order in sealed:
        draft.create(order)
    _tell_gm(draft, f"{'Loyalty' if sort == Order.Sort.LOYALTY else 'Order'} for {to}:", text)


def reply(write: Write, seat: Seat, text: str) -> None:
    draft = word_to(write, "envelope.sent", [seat], seat.name, "sends the GM a sealed envelope")
    draft.create(Order(seat=seat, sort=Order.Sort.REPLY, text=text, audience=only(seat)))
    _tell_gm(draft, "", text)


def _tell_gm(draft: Draft, lead: str, text: str) -> None:
    """A player's log lies open on the table, so only the GM's has the words."""
    draft.say(Line(text, lead=lead, role="markdown"), GM)
