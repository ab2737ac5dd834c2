"""Filing someone new, and keeping a dossier and its opponent's sheet one person."""

from typing import Any

from django.db.models import QuerySet

from campaign.log.write import Draft, Write
from campaign.reading.audiences import GM, TABLE, narrowest
from characters.creation.operations import add_opponents
from characters.models import Character
from missions.files.dossiers.operations import open_dossier
from missions.models import Dossier
from rules.refusal import Refusal
from rules.sheets import Template

PERSON = Dossier.Sort.PERSON.value


def file_stranger(
    write: Write, name: str, job: str = "", want: str = "", quirk: str = "", *, met: bool = False
) -> Dossier:
    """What anyone would notice is the dossier's text. What they want is the GM's part."""
    text, gm_notes = _labelled(Job=job, Quirk=quirk), _labelled(Want=want)
    dossier = open_dossier(write, PERSON, name, text, gm_notes, TABLE if met else GM)
    dossier.check_name("name")
    return dossier


def _labelled(**traits: str) -> str:
    return "\n\n".join(f"**{label}:** {words}" for label, words in traits.items() if words)


def give_sheet(write: Write, dossier: Dossier, character: Character | None) -> None:
    if character == dossier.character:
        return
    if character and (other := _dossiers_of(character).first()):
        raise Refusal(f"That is already the sheet of {other}.", "sheet")
    headline = f"has the sheet of {character}" if character else "has no sheet"
    if character and character.name == dossier.name:
        headline = "has a sheet"
    draft = write.entry("dossier.given_sheet", dossier, headline)
    draft.set(dossier, "character", character.key if character else None)


def give_new_sheet(write: Write, dossier: Dossier, template: Template) -> Character:
    (opponent,) = add_opponents(write, template, 1, dossier.name)
    give_sheet(write, dossier, opponent)
    return opponent


def file_opponent(write: Write, opponent: Character) -> Dossier:
    """The GM's person or note of that name is used, if it has no sheet yet."""
    if opponent.agent:
        raise Refusal("An agent keeps a sheet of their own. Open a dossier under Files.")
    if dossier := _dossiers_of(opponent).first():
        return dossier
    on_file = Dossier.objects.filter(campaign=write.campaign, author=None, archived=False)
    namesakes = on_file.filter(name=opponent.name, sort__in=(PERSON, Dossier.Sort.NOTE))
    dossier = namesakes.exclude(character__archived=False).first()
    if dossier is None:
        dossier = open_dossier(write, PERSON, opponent.name)
        dossier.check_name("")
    give_sheet(write, dossier, opponent)
    return dossier


def keep_one_name(draft: Draft, record: Character | Dossier, before: str, **signal: Any) -> None:
    """A dossier and its opponent are renamed together, unless that would tell anyone the name."""
    if not draft.write.by_gm:
        return
    others: list[Character | Dossier] = []
    if isinstance(record, Character):
        others += [] if record.agent else _dossiers_of(record)
    elif record.character and not record.character.agent:
        others.append(record.character)
    for other in others:
        knowing = other.audience_of()
        if other.name == before and narrowest(knowing, record.audience_of()) == knowing:
            draft.untold().set(other, "name", record.name)


def _dossiers_of(character: Character) -> QuerySet[Dossier]:
    return Dossier.objects.filter(character=character, archived=False)
