"""Opening dossiers, tying them together and revealing them."""

from typing import Any

from campaign.log.undo import Reversal
from campaign.log.write import Draft, Write
from campaign.reading.audiences import GM, TABLE, admits, only, widest
from campaign.texts.slips.operations import send_slips
from missions.models import Dossier, Tie
from missions.models.dossiers import check_names
from rules.refusal import Refusal
from rules.words import fold


def open_dossier(
    write: Write,
    sort: str,
    name: str,
    text: str = "",
    gm_notes: str = "",
    audience: str = GM,
    folder: str = "",
) -> Dossier:
    """A player's own is always known to them."""
    audience = widest(audience, only(write.seat))
    dossier = Dossier(
        sort=sort,
        name=name,
        folder=folder,
        text=text,
        gm_notes=gm_notes,
        audience=audience,
        author=write.player,
    )
    draft = write.entry("dossier.opened", dossier, "is now on file", audience=audience)
    draft.create(dossier)
    if write.by_gm and audience != GM:
        send_slips(draft, dossier, "Now on file")
    return dossier


def tie(write: Write, source: Dossier, label: str, target: Dossier, audience: str = GM) -> Tie:
    if source == target:
        raise Refusal("A dossier cannot be tied to itself.", "other")
    # Only the ties that the seat knows of count, or a refusal would give the others away.
    ties = Tie.objects.visible_to(write.seat) if write.seat else Tie.objects.filter(archived=False)
    labels = ties.filter(source=source, target=target).values_list("label", flat=True)
    if fold(label) in map(fold, labels):
        raise Refusal(f"“{source} {label} {target}” is already on the board.", "label")
    audience = widest(audience, only(write.seat))
    made = Tie(source=source, label=label, target=target, audience=audience, author=write.player)
    headline, audience = f"{label} {target}", made.audience_of()
    draft = write.entry("tie.made", source, headline, about=[target.key], audience=audience)
    return draft.create(made)


def reveal(write: Write, record: Dossier | Tie, audience: str) -> None:
    """The GM says who knows. A player only adds to them, and so cannot find out who did."""
    record.refresh_from_db()
    before, headline = record.audience_of(), "is revealed"
    if isinstance(record, Tie):
        headline = f"{record.label} {record.target}"
    if not write.by_gm:
        audience = widest(audience, record.audience)
    elif audience == record.audience:
        return
    draft = write.entry(f"{record.type_name}.revealed", record, headline, audience=TABLE)
    draft.set(record, "audience", audience, always=True)
    send_slips(draft, record, "Revealed", already=before)
    after = record.audience_of()
    if after == TABLE != before:
        return
    told = [s for s in write.campaign.seats.all() if admits(after, s) and not admits(before, s)]
    draft.entry.audience = only(write.seat, *told)
    if draft.entry.audience == GM:
        knowing = [each.name for each in write.campaign.seats.players() if admits(after, each)]
        which = f"{headline}: " if isinstance(record, Tie) else "is now "
        draft.entry.headline = f"{which}known to {', '.join(knowing) or 'no player'}"


def refuse_namesakes(reversal: Reversal, **signal: Any) -> None:
    """An undo cannot bring back a name that another dossier has taken in the same folder."""
    named = (each for each in reversal.changes if each.path in ("name", "folder", "archived"))
    records = [reversal.records[each.record_key] for each in named]

    def check(undone: Draft) -> None:
        check_names(each for each in records if isinstance(each, Dossier) and not each.archived)

    reversal.afterwards.append(check)
