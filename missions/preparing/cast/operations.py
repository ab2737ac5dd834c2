"""Adding to a mission's cast, and filing those of it who have no dossier."""

from campaign.log.write import Write
from campaign.texts.markdown import links_in
from missions.files.dossiers.names import index_of
from missions.files.dossiers.spelling import exact, linkable
from missions.files.people.operations import file_stranger
from missions.models import Dossier, Mission
from missions.preparing.entries import preparing
from missions.preparing.scenes.lines import each_linked
from rules.refusal import Refusal


def add_to_cast(write: Write, mission: Mission, typed: str) -> None:
    """`typed` has names, on lines or between commas, each perhaps with a few words."""
    lines = [(links[0], each) for each in each_linked(typed) if (links := links_in(each))]
    if not lines:
        raise Refusal("Type a name, such as Uschi Brenner.", "name")
    mission.refresh_from_db(fields=["cast"])
    listed, new = set(map(exact, links_in(mission.cast))), {}
    for name, line in lines:
        if exact(name) not in listed:
            listed.add(exact(name))
            new[name] = f"- {line}"
    if not new:
        raise Refusal(f"{lines[0][0]} is already in the cast.", "name")
    joining = next(iter(new)) if len(new) == 1 else f"{len(new)} names"
    draft = preparing(write, mission, "cast.added", mission.name, f"has {joining} in its cast")
    draft.untold().set(mission, "cast", "\n".join([mission.cast.rstrip(), *new.values()]).lstrip())


def cast_stranger(write: Write, mission: Mission, *traits: str, met: bool = False) -> Dossier:
    """Files someone from the inventor and lists them. `traits` are as for `file_stranger`."""
    dossier = file_stranger(write, *traits, met=met)
    write.drafts[-1].entry.quiet = mission.quiet_edits and not met
    mission.refresh_from_db(fields=["cast"])
    if exact(dossier.name) not in map(exact, links_in(mission.cast)):
        job = "".join(f": {each}" for each in traits[1:2] if each)
        add_to_cast(write, mission, f"[[{linkable(dossier.name)}]]{job}")
    return dossier


def file_member(write: Write, mission: Mission, name: str, sort: str) -> None:
    """Opens an empty, secret dossier, which the links to that name then lead to."""
    if index_of(write.campaign).named(name):  # it was filed from another page
        return
    dossier = Dossier(name=name, sort=sort)
    preparing(write, mission, "dossier.opened", dossier, "is now on file").create(dossier)
    dossier.check_name("name")
