"""Putting a briefing's villain, organisation, place and contact on the board, to be revealed."""

from collections.abc import Collection

from campaign import limits
from campaign.log.write import Write
from campaign.reading.audiences import GM, widest
from campaign.texts.hidden import cut
from missions.files.dossiers.names import Index
from missions.models import Dossier, Mission, Tie
from missions.preparing.briefings.stored import Stored
from missions.preparing.drafts.keeping import keep
from missions.preparing.entries import preparing
from rules.refusal import Refusal

SORTS = {"villain": "person", "organisation": "organisation", "place": "place", "contact": "person"}
TIES = (
    ("villain", "works for", "organisation"),
    ("organisation", "is active at", "place"),
    ("contact", "is our contact at", "place"),
)


def named_in(stored: Stored) -> dict[str, str]:
    """The writer's name for each, by its fact."""
    people = {role: each.full for role, each in stored.people.items()}
    names = {fact: people.get(fact) or stored.text_of(fact) for fact in SORTS}
    return {fact: name[: limits.NAME] for fact, name in names.items() if name.strip()}


def cast_of(mission: Mission) -> dict[str, str]:
    """The name for each dossier, by its fact. A briefing written by hand has none."""
    if not (cast := named_in(Stored.of(mission))):
        raise Refusal("This briefing was written by hand, so open its dossiers in Files.")
    where = " ".join(mission.place.split())
    return cast | ({"place": where} if where else {})


def keep_briefing(
    write: Write, mission: Mission, facts: Collection[str] = tuple(SORTS), *, reveal: bool = False
) -> dict[str, Dossier]:
    """One entry, so one undo. A dossier of the same name is reused, and keeps any text."""
    mission.refresh_from_db()
    audience = mission.audience if reveal else GM
    draft = preparing(write, mission, "briefing.filed", mission, "is put on the board")
    keep(draft, mission)
    on_file = Dossier.objects.filter(campaign=write.campaign, author=None, archived=False)
    index, stored, kept = Index.of(on_file), Stored.of(mission), {}
    for fact, name in cast_of(mission).items():
        if fact in facts:
            listing = index.by_key.get(stored.key_of(f"dossier/{fact}"))
            listing = listing or index.named(name)
            existing = on_file.get(key=listing.key) if listing else None
            kept[fact] = existing or draft.create(Dossier(sort=SORTS[fact], name=name))
            if not kept[fact].text:
                draft.untold().set(kept[fact], "text", _told_of(mission, fact))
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


def _told_of(mission: Mission, fact: str) -> str:
    """Only what the Tape says. The GM may have cut a fact from it."""
    about = {"villain": ("motive", "weakness"), "contact": ("favour",)}.get(fact, ())
    said, tape = filter(None, map(Stored.of(mission).text_of, about)), cut(mission.tape)
    return "\n\n".join([f"First came up in {mission.name}.", *(e for e in said if e in tape)])
