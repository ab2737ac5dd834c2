"""A seat's requests, by the name of a route."""

import re

from django.urls import reverse
from django.utils.html import strip_tags

from campaign.models import StateOfPlay
from tests.support.table import client_for


def at(seat, route, *args):
    return reverse(route, args=[seat.campaign.key, *args])


def get(seat, route, *args, **query):
    return client_for(seat).get(at(seat, route, *args), query, follow=True)


def post(seat, route, *args, **data):
    return client_for(seat, headers={"HX-Request": "true"}).post(at(seat, route, *args), data)


def proposed(form):
    """What a browser would send of a form that was left as it was drawn."""
    sent = {each.name: each.initial for each in form if each.initial not in (None, False)}
    return sent | {"shown": getattr(form, "shown", "")}


def under_way(seat):
    """The key of the mission."""
    return StateOfPlay.objects.get(campaign=seat.campaign_id).mission


def flowing(response):
    """Its HTML, with each run of white space as the one space that a browser shows."""
    return " ".join(response.text.split())


def slips_of(seat):
    """The words on each slip of a page, the one on show first."""
    gists = re.findall(r'<span class="gist".*?>(.*?)</span>', flowing(get(seat, "rules")))
    return [strip_tags(each).strip() for each in gists]
