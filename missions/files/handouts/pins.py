"""Pinning labels to a picture."""

from collections.abc import Mapping
from typing import Any

from campaign import limits
from campaign.log.write import Write
from campaign.reading.audiences import GM, admits, only, widest
from missions.models import Attachment, Dossier, Pin
from rules.refusal import Refusal


def place_pin(
    write: Write,
    attachment: Attachment,
    x: float,
    y: float,
    label: str,
    link: Dossier | None = None,
    audience: str = GM,
) -> Pin:
    author = write.player
    if attachment.pins.filter(archived=False, author=author).count() >= limits.PINS:
        raise Refusal(f"A picture takes at most {limits.PINS} pins from one seat.")
    pin = Pin(attachment=attachment, x=x, y=y, label=label, link=link, author=author)
    pin.audience = widest(audience, only(author))
    draft = write.entry("pin.placed", pin, _pinned(pin), audience=pin.audience_of())
    draft.entry.quiet = pin.quiet_edits
    return draft.create(pin)


def amend_pin(write: Write, pin: Pin, values: Mapping[str, Any]) -> None:
    draft = write.entry("pin.amended", pin, "has its pin changed", audience=only(write.seat))
    draft.entry.quiet = pin.quiet_edits
    for field, value in values.items():
        draft.set(pin, field, value.key if isinstance(value, Dossier) else value)
    draft.discard_if_empty()


def reveal_pin(write: Write, pin: Pin, audience: str) -> None:
    """The GM says who sees it. A player only adds to them, and so cannot find out who did."""
    pin.refresh_from_db()
    if not write.by_gm:
        audience = widest(audience, pin.audience)
    elif audience == pin.audience:
        return
    before = pin.audience_of()
    draft = write.entry("pin.revealed", pin, _pinned(pin), quiet=pin.quiet_edits)
    draft.set(pin, "audience", audience, always=True)
    after, players = pin.audience_of(), write.campaign.seats.players()
    told = [each for each in players if admits(after, each) and not admits(before, each)]
    draft.entry.audience = only(write.seat, *told)
    if draft.entry.audience == GM:
        meant = [each.name for each in players if admits(audience, each)]
        draft.entry.headline = f"is now a pin for {', '.join(meant) or 'no player'}"


def _pinned(pin: Pin) -> str:
    return f"is pinned on {pin.attachment.caption or 'a picture'}"
