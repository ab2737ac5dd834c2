"""Open pages without a browser or a server: each is sent what its stream would be sent."""

import re

from django.urls import reverse

from campaign.models.seats import seats_of
from campaign.reading.screens import Gone, Screen
from tests.support.table import client_for

USUAL = ("home", "my_sheet", "my_gear", "mission", "log", "dossiers", "reports", "covers")
USUAL += ("files", "messages")


class Tab:
    """Puts each update into its HTML as the page's script does."""

    def __init__(self, client, address):
        self.client = client
        opened = client.get(address, follow=True)
        self.address, self.html = opened.wsgi_request.get_full_path(), opened.text
        digest = re.search(r'data-digest="(\w+)"', self.html)[1]
        self._screen = Screen(opened.wsgi_request, self.address, digest)

    def catch_up(self, seat):
        regions = self._screen.catch_up(seat)
        for region in regions:
            whole = re.sub(
                r'<template data-same="(.+?)"></template>',
                lambda same: self.html[element(self.html, same[1])],
                region,
            )
            if whole.startswith("<!DOCTYPE"):
                self.html = whole
            else:
                old = element(self.html, re.search(r' id="(.+?)"', region)[1])
                self.html = self.html[: old.start] + whole + self.html[old.stop :]
        return "".join(regions)


def element(html, name):
    """Where in the HTML the one element with that id is."""
    (start,) = re.finditer(rf'<(\w+)[^<>]* id="{re.escape(name)}"', html)
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return slice(start.start(), tag.end())
    raise AssertionError(f"#{name} is never closed")


class Tabs:
    """Each seat has its usual pages open, from the first write that it is there for.

    Calling it gives all the HTML that a seat's streams have been sent.
    """

    def __init__(self):
        self.addresses = lambda seat: [reverse(each, args=[seat.campaign.key]) for each in USUAL]
        self.after_each_write = lambda tabs: None
        self._tabs, self._sent = {}, {}

    def __call__(self, seat):
        return self._sent[seat.pk]

    def showing(self, seat):
        return "".join(tab.html for tab in self._tabs[seat.pk][1].values())

    def hear(self, message):
        for seat in seats_of(message.campaign):
            if seat.pk not in self._tabs:
                self._tabs[seat.pk], self._sent[seat.pk] = (client_for(seat), {}), ""
            client, tabs = self._tabs[seat.pk]
            wanted = self.addresses(seat)
            for address in tabs.keys() - set(wanted):
                del tabs[address]
            for address in wanted:
                # One that only led elsewhere, as My sheet does without an agent, is opened again.
                if address not in tabs or tabs[address].address.endswith("/agents/new/"):
                    tabs[address] = Tab(client, address)
            for address, tab in list(tabs.items()):
                try:
                    self._sent[seat.pk] += tab.catch_up(seat)
                except Gone:
                    self._sent[seat.pk] += "<gone>"
                    del tabs[address]
            self.after_each_write(tabs.values())
