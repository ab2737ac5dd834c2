"""Giving one of a draft's people a name, a pronoun, a want and a manner of the GM's own."""

import re
from dataclasses import replace

from campaign.log.write import Write
from campaign.models.records import join_path
from missions.files.dossiers.names import index_of
from missions.files.dossiers.spelling import loose
from missions.models import Mission
from missions.preparing.briefings.stored import Stored, fact_about
from missions.preparing.drafts.refitting import refit
from missions.preparing.entries import preparing
from missions.writer.people import Person, retold
from rules.refusal import Refusal

_MARKUP = re.compile(r"[\[\]|#/\\*_<>%`=~]")  # a name goes into links and Markdown as it stands


def person_in(mission: Mission, role: str) -> Person:
    if not mission.is_draft:
        raise Refusal("The briefing has been revealed. Edit their dossier instead.")
    if (person := Stored.of(mission).people.get(role)) is None:
        raise Refusal("This draft no longer has anyone in that part.")
    return person


def retell(
    write: Write, mission: Mission, role: str, name: str, he: str, want: str, manner: str
) -> None:
    """They are locked, and every text of the writer's then follows."""
    mission.refresh_from_db()
    person, stored, fact = person_in(mission, role), Stored.of(mission), fact_about(role)
    _check_name(write, stored, role, name)
    value = told = retold(person, name, he, want, manner)
    if fact != role:
        value = stored.values[fact] | {role: told}
    chosen = tuple(replace(e, value=value) if e.name == fact else e for e in stored.chosen)
    headline = "is now your own" if name == person.full else f"is now {name}"
    draft = preparing(write, mission, "person.retold", person.full, headline).untold()
    draft.set(mission, "facts", replace(stored, chosen=chosen).as_json())
    draft.set(mission, join_path("locked", fact), True)
    if draft.changes:
        refit(write, mission, cause=draft.entry.key)
    else:
        write.drafts.pop()


def _check_name(write: Write, stored: Stored, role: str, name: str) -> None:
    if not any(map(str.isalnum, name)):
        raise Refusal("Give them a name.", "name")
    if sign := _MARKUP.search(name):
        raise Refusal(f"A name here cannot have “{sign[0]}” in it.", "name")
    if any(loose(each.full) == loose(name) for part, each in stored.people.items() if part != role):
        raise Refusal(f"{name} already has another part in this mission.", "name")
    own, namesake = (
        stored.key_of(f"dossier/{role}"),
        index_of(write.campaign).named(name),
    )
    if own and namesake and namesake.key != own:
        raise Refusal(f"There is already a dossier called {name}.", "name")
