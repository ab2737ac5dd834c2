"""Keeping a written mission, which is when its people become dossiers."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.log.write import Draft, Write
from missions.files.dossiers.names import Index
from missions.models import Dossier, Mission
from missions.preparing.briefings.stored import Stored, Written
from missions.preparing.cast.lines import Sketch, sketches_in
from missions.preparing.drafts.claims import Claims
from missions.preparing.drafts.filling import Filling
from missions.preparing.drafts.parts import Part
from missions.preparing.entries import preparing
from rules.refusal import Refusal

_TOLD_OF = {
    "villain": {"Motive": "motive", "Weakness": "weakness"},
    "contact": {"Help": "favour"},
}


def keep_mission(write: Write, mission: Mission) -> None:
    mission.refresh_from_db()
    if not Stored.of(mission).chosen:
        raise Refusal("Nothing has been written for this mission yet.")
    draft = preparing(
        write, mission, "mission.kept", mission.name, "is kept, with its cast on file"
    )
    keep(draft, mission)
    draft.discard_if_empty()


def keep(draft: Draft, mission: Mission) -> None:
    """As part of another entry, so that one undo takes back both. It does nothing a second time."""
    stored = Stored.of(mission)
    if stored.chosen and not stored.kept:
        filling = Filling(draft, Claims(mission))
        file_cast(filling, stored)
        kept = replace(stored, kept=True, parts=stored.parts | filling.written, refusal="")
        filling.draft.set(mission, "facts", kept.as_json())


def file_cast(filling: Filling, stored: Stored) -> None:
    """All that is known of them is in the GM's part, so showing a dossier gives only a name."""
    mission = filling.claims.mission
    on_file = Dossier.objects.filter(campaign=mission.campaign_id, author=None, archived=False)
    index = Index.of(on_file)
    for role, name, sketch in _cast(mission, stored):
        part, notes = f"dossier/{role}", sketch.notes(mission.name)
        if part not in filling.records and (listing := index.named(name)):
            dossier = on_file.get(key=listing.key)
            if notes not in dossier.gm_notes:
                both = "\n\n".join(filter(None, (dossier.gm_notes.rstrip(), notes)))
                filling.draft.set(dossier, "gm_notes", both)
            filling.written[part] = Written(dossier.key)  # with no digests, it stays the GM's
        else:
            values = {"name": name, "gm_notes": notes}
            filling.put(part, Part(Dossier, values, {"sort": Dossier.Sort.PERSON.value}))


def _cast(mission: Mission, stored: Stored) -> Iterator[tuple[str, str, Sketch]]:
    """As the Cast text has them now. For a briefing with no scenes, those whom it names."""
    sketches, told = (
        sketches_in(mission.cast),
        f"{mission.tape} {mission.objective} {mission.truth}",
    )
    for role, person in stored.people.items():
        if person.full in sketches:
            yield role, person.full, sketches[person.full]
        elif not stored.whole and person.full in told:
            traits = {"Wants": person.want, "Manner": person.manner}
            traits |= {
                label: stored.text_of(each) for label, each in _TOLD_OF.get(role, {}).items()
            }
            job = stored.text_of(role).partition(", ")[2] or person.job
            yield role, person.full, Sketch(job, tuple(traits.items()))
