"""What is true of a mission, settled before a word of it is written."""

from dataclasses import dataclass
from random import Random

from missions.briefings.writer.dealer import Dealer
from missions.briefings.writer.people import Person, choose_person
from missions.briefings.writer.tone import MissionType, Role, Tone


@dataclass(frozen=True)
class Facts:
    """Each field is a slot that the tone's phrasings may use."""

    mission_type: MissionType
    organisation: str
    villain: Person
    contact: Person
    subject: Person | None  # whom the mission is about, if not the villain
    stake: str | None  # what it is about, if a thing
    site: str
    where: str
    haven: str
    deadline: str
    drop: str
    weakness: str
    favour: str
    constraint: str
    setback: str


def choose_facts(tone: Tone, seed: int) -> Facts:
    world, voice = tone.world, tone.voice
    rng, dealer = Random(f"facts {seed}"), Dealer(seed)
    type_dealer = dealer.once_in(len(tone.mission_types))
    mission_type = tone.mission_types[dealer.deal(list(tone.mission_types))]
    cities = {city.name: city for city in world.cities}
    city = cities[dealer.deal(list(cities))]
    kind = rng.choice([kind for kind in mission_type.site_kinds if kind in city.sites])
    site_kind = world.site_kinds[kind]
    organisation = rng.choice(world.organisations)

    local_names = world.names[city.language]
    contact = choose_person(local_names, Role(job=rng.choice(site_kind.staff)), rng)
    rank = Role(title=rng.choice(organisation.ranks))
    villain = choose_person(world.names[organisation.language], rank, rng, unlike=[contact])
    subject = None
    if mission_type.subjects:
        role = rng.choice(mission_type.subjects)
        subject = choose_person(local_names, role, rng, unlike=[contact, villain])

    return Facts(
        mission_type=mission_type,
        organisation=organisation.name,
        villain=villain,
        contact=contact,
        subject=subject,
        stake=type_dealer.deal(mission_type.stakes) if mission_type.stakes else None,
        site=city.sites[kind],
        where=f"{site_kind.preposition} {city.name}",
        haven=rng.choice(city.havens),
        deadline=f"{rng.choice(voice.days)} at {rng.choice(mission_type.hours)}",
        drop=f"{dealer.deal(voice.drop_spots)}, {rng.choice(city.drops)}",
        weakness=dealer.deal(voice.weaknesses),
        favour=dealer.deal(voice.favours),
        constraint=dealer.deal(voice.constraints),
        setback=type_dealer.deal(mission_type.setbacks),
    )
