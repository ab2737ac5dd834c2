"""Puts a mission's facts into words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from missions.writer.briefing import Briefing, Circumstances, Fact, Member
from missions.writer.choosing import listed, phrasings
from missions.writer.facts import LABELS, SECRET, Facts, History
from missions.writer.obstacles import cast_ways
from missions.writer.tone import AnyRow, MissionType, Obstacle, Tone

SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))\w")
# Stands for an earlier operation's name, a user's text, until the capitals have been set.
EARLIER = "\0"

Slots = Mapping[str, object]


def write_prose(facts: Facts, tone: Tone, circumstances: Circumstances) -> Briefing:
    assert facts.place
    assert facts.villain
    assert facts.contact
    assert facts.history
    mission_type = _find(tone.mission_types, facts.mission_type)
    slots = _slots(facts, tone, mission_type)
    keys = {**dict(facts), **facts.wording}
    lists = {**listed(tone, mission_type), **phrasings(tone, mission_type)}
    said = {
        name: _fill(_find(rows, keys[name]).text, slots).replace(EARLIER, facts.history.title)
        for name, rows in lists.items()
    }
    obstacles = [_find(tone.obstacles, key) for key in facts.obstacles]
    history = _history(facts.history, facts, said)
    about = {"subject": "{subject.full}, {subject.job}", "stake": "{stake}"}
    texts = {
        **said,
        "title": facts.title,
        "mission_type": mission_type.text,
        "risk": str(facts.risk),
        "organisation": _fill("{organisation}", slots),
        "villain": facts.villain.full,
        "history": history or "Nothing",
        "place": _fill("{site}, {where}", slots),
        "terrain": facts.terrain,
        "matter": _fill("; ".join(about[slot] for slot in about if slot in slots), slots),
        "deadline": _fill("{deadline}", slots),
        "contact": facts.contact.full,
        "drop": f"{said['drop']}, {facts.place.station}",
        "wording": said["sign_off"],
        "obstacles": " ".join(_fill(row.text, slots) for row in obstacles),
    }
    paragraphs = (
        (_greet(said["greeting"], circumstances.leader), said["situation"]),
        (said["order"],),
        (said["plot_line"], said["motive"], said["weakness"]),
        (history,),
        (said["introduction"], said["favour"], said["constraint"]),
        (circumstances.news.strip(),),
        (said["sign_off"],),
    )
    values = facts.model_dump(mode="json")
    return Briefing(
        facts=tuple(
            Fact(name, label, texts[name], values[name], name in SECRET)
            for name, label in LABELS.items()
        ),
        title=facts.title,
        place=texts["place"],
        deadline=texts["deadline"],
        drop=texts["drop"],
        tape="\n\n".join(filter(None, map(" ".join, paragraphs))),
        objective=said["objective"],
        setback=said["setback"],
        truth=f"{said['truth']}\n\n{circumstances.secret_news}".strip(),
        obstacles="\n\n".join(_obstacles(obstacles, circumstances.team, slots)),
        kind=mission_type.kind,
        risk=facts.risk,
        terrain=facts.terrain,
    )


def _slots(facts: Facts, tone: Tone, mission_type: MissionType) -> Slots:
    """An absent fact is left out, so that asking for it fails instead of printing "None"."""
    assert facts.place
    assert facts.contact
    assert facts.matter
    place, matter = facts.place, facts.matter
    city = next(city for city in tone.world.cities if city.name == place.city)
    site_kind = tone.world.site_kinds[place.kind]
    # The job goes with the site, so that a locked contact can work anywhere.
    job = Random(facts.contact.full).choice(site_kind.staff)
    stake = matter.stake and _find(mission_type.stakes, matter.stake).text
    slots = {
        "organisation": _find(tone.world.organisations, facts.organisation).text,
        "plot": _find(tone.voice.plots, facts.plot).text,
        "villain": facts.villain,
        "contact": facts.contact.model_copy(update={"job": job}),
        "subject": matter.subject,
        "stake": stake,
        "the_stake": re.sub("^an? ", "the ", stake),
        "at": site_kind.at,
        "site": city.sites[place.kind],
        "where": f"{site_kind.preposition} {city.name}",
        "haven": place.haven,
        "deadline": facts.deadline,
        "earlier": f"Operation {EARLIER}",
    }
    return {name: slot for name, slot in slots.items() if slot}


def _history(history: History, facts: Facts, said: Mapping[str, str]) -> str:
    if history.objective:
        return f"{said['loose_end']} “{history.objective}”"
    return said["return"] if history.villain == facts.villain else ""


def _obstacles(rows: Sequence[Obstacle], team: Sequence[Member], slots: Slots) -> Iterator[str]:
    cast = cast_ways(rows, team)
    for position, row in enumerate(rows):
        lines = [f"{position + 1}. {_fill(row.text, slots)}"]
        for talent, way in row.ways.items():
            who = " or ".join(cast[position, talent]) or "Someone"
            lines.append(f"– {who} could {way.format_map(slots)}.")
        yield "\n".join(lines)


def _greet(greeting: str, leader: str) -> str:
    # The name is a user's text: it is kept out of _fill, and on one line.
    name = " ".join(leader.split())
    words = f"{greeting}, {name}" if name else greeting
    return words if words.endswith((".", "!", "?")) else f"{words}."


def _find(rows: Sequence[AnyRow], key: str) -> AnyRow:
    return next(row for row in rows if row.key == key)


def _fill(phrasing: str, slots: Slots) -> str:
    return SENTENCE_START.sub(lambda letter: letter[0].upper(), phrasing.format_map(slots))
