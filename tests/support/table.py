"""A small campaign for tests that need no server."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.test import Client

from campaign.log.events import ENTRIES_WITHDRAWN
from campaign.log.undo import Contested, undo
from campaign.models import Campaign, Entry, Seat
from campaign.people.seats import browsers
from campaign.people.seats.operations import add_seat, found_campaign
from campaign.reading import cache
from characters.creation.operations import add_opponents, make_agent
from characters.figures import figure, load
from characters.models import Character
from missions.demo.stage import do, enlist, stock

FAR_AHEAD = datetime(2099, 3, 5, 19, 30, tzinfo=ZoneInfo("Europe/Lisbon"))  # for a next evening


@dataclass
class Table:
    campaign: Campaign
    gm: Seat
    jo: Seat
    tom: Seat
    vera: Character  # Jo's
    miles: Character  # Tom's
    guard: Character  # shown, but not his numbers

    @property
    def last_entry(self):
        written = Entry.objects.filter(campaign=self.campaign)
        return written.exclude(event=ENTRIES_WITHDRAWN).latest("stamp")


def named(templates, name):
    return next(each for each in templates if each.name == name)


def lay_table(name="The Vltava Desk"):
    gm = found_campaign(name, "impossible_missions", owner=None)
    campaign, game = gm.campaign, gm.campaign.game
    jo, tom = do(campaign, add_seat, "Jo"), do(campaign, add_seat, "Tom")
    impostor, leader = (
        named(game.making.templates(), each) for each in ("Impostor", "Team Leader")
    )
    vera = do(jo, make_agent, impostor, "Vera", ["Czech"], player=jo)
    miles = do(tom, make_agent, leader, "Miles", ["German", "Russian"], player=tom)
    (guard,) = do(gm, add_opponents, named(game.making.opponents(), "Guard"), 1, shown=True)
    return Table(campaign, gm, jo, tom, vera, miles, guard)


def lay_classified_table():
    """Vera is an Operator, of Toughness 8, and Miles an Analyst, of 5. Each has 4 Cool."""
    gm = found_campaign("Section Nine", "classified", owner=None)
    jo, tom = do(gm.campaign, add_seat, "Jo"), do(gm.campaign, add_seat, "Tom")
    vera, miles = enlist(jo, "Operator", "Vera"), enlist(tom, "Analyst", "Miles")
    return Table(gm.campaign, gm, jo, tom, vera, miles, stock(gm, "Guard")[0])


def lay_any_table(game):
    """With the game's first ready-made agent for both players, and its first stock opponent."""
    gm = found_campaign("The Berlin Desk", game, owner=None)
    rules = gm.campaign.game
    jo, tom = do(gm.campaign, add_seat, "Jo"), do(gm.campaign, add_seat, "Tom")
    template = rules.making.templates()[0]
    blanks = [f"Speciality {place}" for place, _ in enumerate(template.blanks)]
    vera, miles = (
        enlist(*each, *blanks)
        for each in ((jo, template.name, "Vera"), (tom, template.name, "Miles"))
    )
    return Table(
        gm.campaign, gm, jo, tom, vera, miles, stock(gm, rules.making.opponents()[0].name)[0]
    )


def now(character):
    """The character as the rules would find it at this moment."""
    (fresh,) = load(Campaign.objects.get(pk=character.campaign_id), pk=character.pk)
    return figure(fresh)


def concerns_of(gm, entry):
    """What the GM is shown before an entry is undone. Nothing is changed."""
    with pytest.raises(Contested) as raised:
        do(gm, undo, entry)
    return raised.value.concerns


def insist(gm, entry, choose=lambda concern: concern.choices[0][0]):
    """Undo an entry as a GM who goes ahead, whatever is shown."""
    try:
        do(gm, undo, entry)
    except Contested as contested:
        answers = {each.name: choose(each) for each in contested.concerns if each.choices}
        do(gm, undo, entry, answers | {"seen": contested.digest})


def client_for(seat, **options):
    request = HttpRequest()
    request.session = SessionStore()
    browsers.grant(request, seat)
    client = Client(**options)
    client.cookies[browsers.COOKIE] = request.COOKIES[browsers.COOKIE]
    return client


def forget_cached():
    for shelf in cache._shelves.values():
        shelf.clear()
