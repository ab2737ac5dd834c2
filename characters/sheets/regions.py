"""Which parts of the sheet and the GM screen each kind of change alters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from campaign.audiences import GM, admits, narrowest, widest
from campaign.live.regions import Region, Touch, refetch
from campaign.log.cards import Card, card, recent_cards
from campaign.models import Campaign, Entry, Seat
from characters.figures import load, parts_of
from characters.models import Character, Condition, Item, Resource, Wound
from characters.models.parts import Part
from characters.sheets.profiles import profile, roster

VITALS, ROW = "sheets/vitals.html", "sheets/row.html"
SKILLS, GEAR = "sheets/sheet.html#skills", "sheets/gear.html#gear"
NOTES, RATINGS = "sheets/notes.html#notes", "sheets/ratings.html#ratings"
PRINTED_NOTES = "sheets/paper.html#notes"
ROSTER, TIMELINE = "sheets/roster.html", "timeline"


def _regions_of(touch: Touch) -> tuple[str, ...]:
    match touch.thing, touch.path.partition("/")[0]:
        case Resource(), "maximum":
            return VITALS, ROW, RATINGS
        case Resource(), _:
            return VITALS, ROW, TIMELINE
        case Condition(), _:
            return VITALS, ROW, SKILLS
        case Wound(), _:
            return VITALS, ROW, SKILLS, TIMELINE
        case _, "turn" | "place" | "initiative" | "group":
            return ()
        case Item(), _:
            return ROW, SKILLS, GEAR
        case _, "notes" | "gm_notes":
            return NOTES, PRINTED_NOTES
        case _, "ratings":
            return VITALS, ROW, SKILLS, RATINGS
        case _, "status":
            return VITALS, ROSTER
        case _, "name" | "role" | "picture":
            return VITALS, ROW, RATINGS
    return VITALS, SKILLS, GEAR, NOTES, PRINTED_NOTES, RATINGS, ROSTER


def character_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    due: dict[tuple[int, str], str] = defaultdict(lambda: GM)
    for touch in touches:
        pk = touch.thing.character_id if isinstance(touch.thing, Part) else touch.thing.pk
        for template in _regions_of(touch):
            due[pk, template] = widest(due[pk, template], touch.audience)

    if to_roster := [to for (_, template), to in due.items() if template == ROSTER]:
        yield _roster_region(campaign, widest(*to_roster))
    # Nobody can have the sheet of a character open that this very write has made.
    new = {t.thing.pk for t in touches if isinstance(t.thing, Character) and t.path == "archived"}
    for character in load(campaign, pk__in=list({pk for pk, _ in due} - new), archived=False):
        context = cache(partial(_context, character))
        for (pk, template), to in due.items():
            if pk == character.pk and template != ROSTER:
                to = narrowest(to, _may_see(character, template))
                if template == TIMELINE:
                    yield refetch(character.key, to)
                else:
                    yield Region(template, to, context, _splits(character))


def seat_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    """A seat that leaves leaves its agents unclaimed."""
    if any(isinstance(touch.thing, Seat) and touch.thing.removed for touch in touches):
        yield _roster_region(campaign, widest(*(touch.audience for touch in touches)))


def last_roll(cards: list[Card], character_key: str) -> Card | None:
    latest = next((each for each in cards if character_key in each.involves), None)
    return latest if latest and not latest.undone else None


def last_roll_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    due: dict[str, str] = defaultdict(lambda: GM)
    for touch in touches:
        assert isinstance(touch.thing, Entry)
        for key in touch.thing.involves.split():
            due[key] = widest(due[key], touch.audience)

    made = (t.thing for t in reversed(touches) if isinstance(t.thing, Entry))
    new = [each for each in made if each.just_written and not each.quiet]
    recent = cache(partial(recent_cards, few=True))

    def context(key: str, seat: Seat) -> dict[str, Any]:
        # What was written just now is the latest, and saves reading the log.
        cards = [card(each, seat) for each in new if admits(each.audience, seat)]
        return {"character": key, "card": last_roll(cards, key) or last_roll(recent(seat), key)}

    for each in load(campaign, key__in=list(due)):
        to = narrowest(due[each.key], each.keepers)
        yield Region("sheets/last_roll.html", to, partial(context, each.key))


def _context(character: Character, seat: Seat) -> dict[str, Any]:
    return {"who": profile(character, seat)}


def _roster_region(campaign: Campaign, to: str) -> Region:
    characters = load(campaign, archived=False)
    splits = tuple({audience for each in characters for audience in _splits(each)})
    return Region(ROSTER, to, lambda seat: roster(seat, characters), splits)


def _may_see(character: Character, template: str) -> str:
    if template in (NOTES, PRINTED_NOTES, RATINGS):
        return character.keepers
    return character.audience_of() if template in (VITALS, ROW) else character.numbers_audience


def _splits(character: Character) -> tuple[str, ...]:
    parts: list[Part] = [*parts_of(character).items, *parts_of(character).conditions]
    return (character.keepers, *(part.audience for part in parts))
