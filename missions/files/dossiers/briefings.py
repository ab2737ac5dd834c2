"""Keeping a briefing's villain, organisation, place and contact as dossiers."""

from collections.abc import Collection

from campaign.log.write import Draft, Write
from campaign.reading.audiences import GM, widest
from campaign.texts.hidden import cut
from missions.files.dossiers.names import Index
from missions.models import Dossier, Mission, Tie
from missions.preparing.briefings.stored import Stored
from missions.preparing.entries import preparing
from rules.refusal import Refusal

SORTS = {"villain": "person", "organisation": "organisation", "place": "place", "contact": "person"}
TIES = (
    ("villain", "works for", "organisation"),
    ("organisation", "is active at", "place"),
    ("contact", "is our contact at", "place"),
)


def cast_of(mission: Mission) -> dict[str, str]:
    """The name for each dossier, by its fact. A briefing written by hand has none."""
    cast = {fact.name: fact.text for fact in Stored.of(mission).chosen if fact.name in SORTS}
    if not cast:
        raise Refusal("This briefing was written by hand, so open its dossiers in Files.")
    return cast | {"place": " ".join(mission.place.split()) or cast["place"]}


def keep_briefing(
    write: Write, mission: Mission, facts: Collection[str] = tuple(SORTS), *, reveal: bool = False
) -> dict[str, Dossier]:
    """One entry, so one undo. A dossier of the same name is reused, and keeps its text."""
    mission.refresh_from_db()
    audience = mission.audience if reveal else GM
    draft = preparing(write, mission, "briefing.filed", mission, "is kept as dossiers")
    on_file = Dossier.objects.filter(campaign=write.campaign, author=None, archived=False)
    index, kept = Index.of(on_file), {}
    for fact, name in cast_of(mission).items():
        if fact in facts:
            listing = index.named(name)
            existing = on_file.get(key=listing.key) if listing else None
            kept[fact] = existing or _open(draft, mission, fact, name)
    ties = [
        Tie.objects.filter(source=kept[a], label=label, target=kept[b], archived=False).first()
        or draft.create(Tie(source=kept[a], label=label, target=kept[b], audience=GM))
        for a, label, b in TIES
        if a in kept and b in kept
    ]
    for record in (*kept.values(), *ties):
        draft.set(record, "audience", widest(record.audience, audience))
    draft.discard_if_empty()
    return kept


def _open(draft: Draft, mission: Mission, fact: str, name: str) -> Dossier:
    said = {each.name: each.text for each in Stored.of(mission).chosen}
    about = {"villain": ("motive", "weakness"), "contact": ("favour",)}.get(fact, ())
    # A fact that the GM has cut from the Tape goes in the GM's part.
    tape = cut(mission.tape)
    told = [said[each] for each in about if said[each] in tape]
    untold = [said[each] for each in about if said[each] not in tape]
    text = "\n\n".join([f"First came up in {mission.name}.", *told])
    return draft.create(
        Dossier(sort=SORTS[fact], name=name, text=text, gm_notes="\n\n".join(untold), audience=GM)
    )
