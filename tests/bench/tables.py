"""The campaigns that the benchmark plays. This runs with the server's settings."""

import json
from collections import defaultdict
from hashlib import sha256

from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaign.calendar.operations import start_session
from campaign.keys import new_token
from campaign.log.values.edits import set_value, step
from campaign.models import Campaign, Change, Grant, Seat, User
from campaign.people.seats import browsers
from campaign.people.seats.operations import add_seat, found_campaign
from characters.gear.operations import add_item
from characters.models import Character, Resource
from missions.current import under_way
from missions.demo.adventures import adventure
from missions.demo.stage import act, brief, do, enlist, stock
from missions.models.missions import PASSAGES
from missions.running import operations as missions
from missions.running.fights.operations import start_fight
from rules.figures import Phase
from tests.bench.copies import copy_campaign, lengthen_log
from tests.support.stocking import fill_mission, stock_shelf

PLAYERS = ("Jo", "Tom", "Priya", "Sam", "Lee")
GUARDS = 7
MISSIONS, SCENES = 40, 12
OLD = 8  # entries of each kind, for the benchmark to undo


def lay(tables, *logs):
    """Prints where each seat is. The last tables have logs of these lengths, and a full shelf."""
    _play_an_evening()
    with transaction.atomic():
        copy_campaign(tables + len(logs))
        campaigns = list(Campaign.objects.order_by("pk"))
        for campaign, length in zip(campaigns[tables:-1], logs, strict=True):
            lengthen_log(campaign, length)
        cookies = _hand_out_seats()
    _stock(campaigns[-1])
    client = Client()
    client.force_login(user := User.objects.create(username="Bench", invited=True))
    # The GM whose pages are timed holds the seat by an account, which is the slower way.
    gms = Seat.objects.filter(campaign__in=campaigns[tables:], is_gm=True)
    gms.update(user=user)
    Grant.objects.filter(seat__in=gms).delete()
    laid = {
        "tables": [(each.get_absolute_url(), cookies[each.pk]) for each in campaigns],
        "agents": [each.key for each in Character.objects.filter(campaign=1).order_by("pk")],
        "pool": Resource.objects.filter(campaign=1).earliest("pk").key,
        "old": [_old_entries(each) for each in campaigns[tables:-1]],
        "session": client.cookies.output(attrs=[], header="").strip(),
    }
    print(json.dumps(laid))  # noqa: T201


def _play_an_evening():
    gm = found_campaign("The Bench", "impossible_missions", owner=None)
    seats = [do(gm.campaign, add_seat, name) for name in PLAYERS]
    do(gm, start_session, [each.key for each in seats])
    agents = [enlist(each, "Impostor", f"Agent {each.name}", "Czech") for each in seats]
    outline = adventure("glass-orchard")
    brief(gm, {name: getattr(outline, name) for name in PASSAGES})
    do(gm, missions.move_to, Phase.PREP_TIME)
    for seat, agent in zip(seats, agents, strict=True):
        do(seat, add_item, agent, "Glock 17")
        do(seat, add_item, agent, "Lockpicks")
        act(seat, agent, "spend", subject="insight")
        do(seat, step, agent.resources.get(name="deceit"), "value", -1)
    for notes in ("The van is red.", "The van is red. Pavel drives."):
        do(seats[0], set_value, agents[0], "notes", notes)
    do(gm, missions.move_to, Phase.MISSION_TIME)
    fighters = [*agents, *stock(gm, "Guard", GUARDS)]
    do(gm, start_fight, [each.key for each in fighters], "Loading bay")
    for seat, agent in zip(seats * 3, agents * 3, strict=True):
        act(seat, agent, "roll", subject="Sincerity", way="skill")


def _stock(campaign):
    """Its fight goes on, so the GM screen has both that and a scene to show."""
    gm = campaign.seats.get(is_gm=True)
    stock_shelf(gm, MISSIONS - 1, SCENES)
    fill_mission(gm, under_way(campaign), range(SCENES))


def _old_entries(campaign):
    """The keys of the first spends from one pool, and of the first edits of one text."""
    agent = Character.objects.filter(campaign=campaign).earliest("pk")
    pool = agent.resources.get(name="deceit")
    spends = Change.objects.to(campaign.pk, [pool.key], "value").filter(idle=False)
    edits = Change.objects.to(campaign.pk, [agent.key], "notes").exclude(before="")
    return {
        name: list(changes.values_list("entry__key", flat=True)[:OLD])
        for name, changes in (("spends", spends), ("edits", edits))
    }


def _hand_out_seats():
    """Each campaign's cookies, the GM's first."""
    cookies, grants, expires = defaultdict(list), [], timezone.now() + browsers.YEAR
    for seat, campaign in Seat.objects.values_list("pk", "campaign"):
        name = new_token()
        cookies[campaign].append(f"{browsers.COOKIE}={name}")
        browser = sha256(name.encode()).hexdigest()
        grants.append(Grant(seat_id=seat, browser=browser, expires=expires))
    Grant.objects.bulk_create(grants)
    return cookies
