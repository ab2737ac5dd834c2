"""Everyone and everywhere that a mission's texts, scenes, clues and fights name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaign.models import Seat
from campaign.reading.regions import digest_of
from campaign.texts.markdown import links_in, plain
from characters.figures import cast, known_to
from characters.sheets.profiles import profile
from missions.files.dossiers.briefings import SORTS, named_in
from missions.files.dossiers.links import links_from
from missions.files.dossiers.names import Listing, index_of
from missions.files.dossiers.spelling import loose, plain_reading
from missions.models import Clue, Dossier, Force, Mission, Obstacle
from missions.preparing.briefings.stored import Stored, Written, fact_about
from missions.preparing.cast.lines import CAST_LINE, Sketch, sketches_in
from missions.preparing.drafts.cast_text import CAST
from missions.preparing.drafts.regions import controls_of
from missions.preparing.scenes.lines import as_links
from rules.words import fold

HEADINGS = {
    "person": "People",
    "organisation": "Organisations",
    "place": "Places",
    "thing": "Things",
    "note": "Notes",
}


@dataclass
class Member:
    name: str
    sort: str  # a guess, if it has no dossier
    key: str = ""  # of its dossier
    gm_only: bool = False
    fact: str = ""  # the name of its fact, if the writer invented it
    sketch: Sketch | None = None  # its line in the mission's own list
    scenes: dict[str, str] = field(default_factory=dict)  # names by key, in the mission's order
    sheet: str = ""  # the key of its character
    numbers: str = ""

    @property
    def role(self) -> str:
        return _role(self.sketch.job) if self.sketch else ""

    @property
    def traits(self) -> list[tuple[str, str]]:
        return [(label, plain(words)) for label, words in self.sketch.traits] if self.sketch else []

    @property
    def id(self) -> str:
        """For its row, so that a choice made there stays with it when the list changes."""
        return self.key or digest_of(loose(self.name))


def cast_of(mission: Mission) -> list[Dossier]:
    keys = [each.key for each in members_of(mission) if each.key]
    return list(Dossier.objects.filter(campaign=mission.campaign, key__in=keys).order_by("name"))


def members_of(mission: Mission) -> list[Member]:
    """By name. Two links that lead to one dossier are one member."""
    rows = list(mission.scenes.filter(archived=False).values_list("key", "name", "people"))
    scenes = {key: name for key, name, _ in rows}
    scene_of = _holders(mission) | {key: key for key in scenes}
    sketches, stored = sketches_in(mission.cast), Stored.of(mission)
    members: dict[str, Member] = {}

    def member_for(name: str, listing: Listing | None, sort: str) -> Member:
        if listing is None:
            return members.setdefault(f" {loose(name)}", Member(name, sort))
        known = Member(listing.name, listing.sort, listing.key, listing.gm_only)
        return members.setdefault(listing.key, known)

    for name, sort, fact in _invented(mission, stored):
        index, role = index_of(mission.campaign), "subject" if fact == "matter" else fact
        filed = index.by_key.get(stored.key_of(f"dossier/{role}"))
        member = member_for(name, filed or index.named(name), sort)
        member.fact = fact
        member.scenes |= {key: "" for key, _, people in rows if name in people}
        if fact == "place":
            member.scenes[stored.key_of("scene/site")] = ""
    for link, listing in links_from(mission.campaign, list(scene_of)):
        if not (name := plain_reading(link.target).name):  # a link to a heading in the same text
            continue
        member = member_for(name, listing, "person")
        if link.field == "place" and not listing:
            member.sort = "place"
        if link.field == "cast":
            member.sketch = member.sketch or sketches.get(link.target)
        if scene := scene_of[link.holder]:
            member.scenes[scene] = ""
    for key, _, people in rows:
        if "[[" not in people:  # an imported note may name them without links
            for name in links_in(as_links(people)):
                member_for(name, index_of(mission.campaign).named(name), "person").scenes[key] = ""
    for listing, scene in _fighting(mission):
        member = member_for(listing.name, listing, listing.sort)
        member.scenes |= {scene: ""} if scene else {}
    for member in members.values():
        member.scenes = {key: name for key, name in scenes.items() if key in member.scenes}
    return sorted(members.values(), key=lambda each: loose(each.name))


def _holders(mission: Mission) -> dict[str, str | None]:
    """The keys of the mission, its obstacles and its clues' reports, each with its scene's."""
    obstacles = Obstacle.objects.filter(mission=mission, archived=False, scene__archived=False)
    clues = Clue.standing(mission).values_list("report__key", "scene__key")
    return dict([(mission.key, None), *obstacles.values_list("key", "scene__key"), *clues])


def _fighting(mission: Mission) -> Iterator[tuple[Listing, str | None]]:
    """The people on file who are in its planned fights, each with the key of that scene."""
    forces = list(Force.standing(mission).exclude(people={}).select_related("scene"))
    sheets = {key for each in forces for key in each.people.values()}
    filed = Dossier.objects.filter(campaign=mission.campaign, character__key__in=sheets)
    dossiers = dict(filed.filter(archived=False).values_list("character__key", "key"))
    for force in forces:
        for name, sheet in force.people.items():
            if name in force.present and sheet in dossiers:
                listing = index_of(mission.campaign).by_key[dossiers[sheet]]
                yield listing, force.scene.key if force.scene else None


def _invented(mission: Mission, stored: Stored) -> Iterator[tuple[str, str, str]]:
    """Each with its fact. A briefing names them without links, and the GM may write them out."""
    written = fold(" ".join((mission.place, mission.tape, mission.objective, mission.truth)))
    for fact, name in named_in(stored).items():
        if SORTS[fact] != "person" and fold(name) in written:
            yield name, SORTS[fact], fact
    listed = sketches_in(mission.cast)
    for role, person in stored.people.items():
        walks_on = stored.whole and person.full not in stored.parts.get(CAST, Written()).digests
        if walks_on or person.full in listed or fold(person.full) in written:
            yield person.full, "person", fact_about(role)


def _role(job: str) -> str:
    words = plain(job)
    return words[1:-1] if re.fullmatch(r"\([^()]*\)", words) else words


def cast_tab(mission: Mission, seat: Seat) -> dict[str, Any]:
    members = members_of(mission)
    dossiers = Dossier.objects.visible_to(seat).filter(key__in=[each.key for each in members])
    sheets = dict(dossiers.exclude(character=None).values_list("key", "character"))
    characters = {each.pk: each for each in known_to(seat, cast(seat.campaign))} if sheets else {}
    for member in members:
        if character := characters.get(sheets.get(member.key, 0)):
            member.sheet, member.numbers = character.key, profile(character, seat).vitals.summary
    draft = controls_of(seat, mission.key) if mission.facts else None
    facts = {each.name: each for each in draft.facts if each.role} if draft else {}
    chief = [fact_about(role) for role in Stored.of(mission).people]
    members.sort(key=lambda each: chief.index(each.fact) if each.fact in chief else len(chief))
    groups = [
        (heading, [(each, facts.get(each.fact)) for each in members if each.sort == sort])
        for sort, heading in HEADINGS.items()
    ]
    return {
        "groups": [each for each in groups if each[1]],
        "draft": draft,
        "on_the_board": tuple(SORTS),
        "sorts": Dossier.Sort.choices,
        "says_more": bool(CAST_LINE.sub("", mission.cast).strip()),  # than the rows can show
    }
