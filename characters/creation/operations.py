"""Making agents and opponents."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Any

from campaign import limits
from campaign.audiences import GM, TABLE
from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.models.records import join_path
from characters.figures import figure, item_from, load
from characters.models import Character, Resource, Wound
from rules.refusal import Refusal
from rules.sheets import Template

_LETTERED = re.compile(r"(.+) [A-Z]{1,2}")


def make_agent(
    write: Write,
    template: Template,
    name: str,
    specialities: Sequence[str] = (),
    *,
    role: str = "",
    player: Seat | None = None,
    half_made: bool = False,
) -> Character:
    ratings = write.campaign.game.fill(template, specialities)
    draft = write.entry(name, "is being made" if half_made else "joins the team", quiet=half_made)
    agent = Character(name=name, role=role, agent=True, player=player, half_made=half_made)
    return _create(draft, agent, template, ratings)


def finish_agent(write: Write, agent: Character) -> None:
    """End the point-buy. A GM who does so waives whatever limit is broken."""
    (agent,) = load(write.campaign, pk=agent.pk)
    if not agent.half_made:
        return
    problems = "; ".join(write.campaign.game.audit(figure(agent)).problems)
    if problems and not write.by_gm:
        raise Refusal(f"{problems}. Change that, or ask the GM to waive it.")
    draft = write.entry(agent.name, "joins the team", reason=problems and f"Waived: {problems}")
    draft.set(agent, "half_made", False)


def claim(write: Write, agent: Character) -> None:
    agent.refresh_from_db()
    if not agent.agent or agent.keeper:
        raise Refusal(f"{agent.name} has already been taken.")
    assert write.seat is not None
    draft = write.entry(write.author, f"takes {agent.name}")
    draft.untold().set(agent, "player", write.seat.key)


def add_speciality(write: Write, character: Character, skill: str, text: str) -> None:
    character.refresh_from_db(fields=["ratings"])
    keys = write.campaign.game.speciality_path(character.ratings, skill, text)
    draft = write.entry(
        character.name,
        f"takes up {keys[-1]}",
        audience=character.numbers_audience,
        quiet=character.half_made,
    )
    draft.untold().set(character, join_path("ratings", *keys), 1)


def add_opponents(
    write: Write, template: Template, number: int, name: str = "", *, shown: bool = False
) -> list[Character]:
    """Hidden ones get letters and are numbered when shown, so no gap betrays the rest."""
    present = _opponents(write)
    if len(present) + number > limits.OPPONENTS:
        raise Refusal(f"A campaign has at most {limits.OPPONENTS} opponents at a time.")
    stem = (name or template.name)[: limits.NAME - 4]
    group = "" if name and number == 1 else stem
    names = _free_names(stem, present, number, shown=shown) if group else [name]
    audience = TABLE if shown else GM
    draft = write.entry(write.author, f"adds {', '.join(names)}", audience=audience)
    return [
        _create(
            draft,
            Character(name=each, role=template.name, agent=False, audience=audience, group=group),
            template,
            template.ratings,
        )
        for each in names
    ]


def show_opponents(write: Write, opponents: Sequence[Character]) -> None:
    hidden = Character.objects.filter(pk__in=[each.pk for each in opponents], audience=GM)
    if not hidden:
        return
    draft = write.entry(write.author, "").untold()
    for opponent in hidden:
        if lettered := _LETTERED.fullmatch(opponent.name):
            (name,) = _free_names(lettered[1], _opponents(write), 1, shown=True)
            draft.set(opponent, "name", name)
        draft.set(opponent, "audience", TABLE)
    draft.entry.headline = f"shows {', '.join(each.name for each in hidden)}"


def _opponents(write: Write) -> list[Character]:
    return list(Character.objects.filter(campaign=write.campaign, agent=False, archived=False))


def _free_names(stem: str, present: list[Character], number: int, *, shown: bool) -> list[str]:
    taken = {each.name for each in present if not shown or each.audience == TABLE}
    marks: Iterator[object] = count(1)
    if not shown:
        marks = ("".join(each) for n in (1, 2) for each in product(ascii_uppercase, repeat=n))
    return list(islice((name for m in marks if (name := f"{stem} {m}") not in taken), number))


def _create(
    draft: Draft, character: Character, template: Template, ratings: Mapping[str, Any]
) -> Character:
    draft = draft.untold()
    character.ratings = deepcopy(dict(ratings))
    draft.create(character)
    game = draft.write.campaign.game
    for track in game.tracks(character.ratings):
        draft.create(Wound(character=character, location=track.location))
    pools = game.starting_pools(template, agent=character.agent, named=not character.group)
    for name, pool in pools.items():
        draft.create(
            Resource(character=character, name=name, value=pool.value, maximum=pool.maximum)
        )
    for gear in template.gear:
        draft.create(item_from(gear, character))
    return character
