"""Opening dossiers and tying them together."""

from campaign.audiences import GM, only, widest
from campaign.log.write import Write
from campaign.models import Seat
from missions.models import Dossier, Tie
from rules.refusal import Refusal


def open_dossier(
    write: Write, sort: str, name: str, text: str = "", gm_notes: str = "", audience: str = GM
) -> Dossier:
    """A player's own is always known to them."""
    audience = widest(audience, only(write.seat))
    dossier = Dossier(
        sort=sort, name=name, text=text, gm_notes=gm_notes, audience=audience, author=_player(write)
    )
    return write.entry(name, "has a new dossier", audience=audience).create(dossier)


def tie(write: Write, source: Dossier, label: str, target: Dossier, audience: str = GM) -> Tie:
    if source == target:
        raise Refusal("A dossier cannot be tied to itself.", "other")
    audience = widest(audience, only(write.seat))
    made = Tie(source=source, label=label, target=target, audience=audience, author=_player(write))
    return write.entry(source.name, f"{label} {target}", audience=made.audience_of()).create(made)


def _player(write: Write) -> Seat | None:
    return None if write.by_gm else write.seat
