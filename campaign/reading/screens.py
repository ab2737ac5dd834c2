"""What one open page shows, and what must be sent to bring it up to date."""

from collections.abc import Hashable
from copy import copy
from urllib.parse import unquote, urlsplit

from django.http import HttpRequest, QueryDict
from django.urls import resolve

from campaign.models import Seat
from campaign.reading.pages import Page, Reads, version_of
from campaign.reading.trees import Tree, grow, regrow


class Gone(Exception):
    """The page is no longer there for this seat."""


class Screen:
    """It asks the page's own view, so a push holds only what a reload would."""

    def __init__(self, request: HttpRequest, address: str, digest: str = "") -> None:
        """`request` has the device's cookies. `digest` is of the page as the browser has it."""
        url = urlsplit(address)
        self.route = resolve(unquote(url.path))
        self.route.tried = []  # only for a debug page, and large to keep for each open one
        self.digest = digest
        self.reads: Reads = ()
        self._request = asking = copy(request)
        asking.path = asking.path_info = url.path
        asking.GET, asking.resolver_match = QueryDict(url.query), self.route
        asking.META = request.META | {"QUERY_STRING": url.query}
        vars(asking)["for_stream"] = True
        self._tree: Tree | None = None
        self._version: Hashable = None

    def catch_up(self, seat: Seat) -> list[str]:
        """The HTML of each region that has changed. `seat` must have been loaded just now."""
        old = self._tree
        earlier = {each.key: each for each in old or ()}
        if old and version_of(seat.campaign, self.reads) == self._version:
            tree = regrow(old, seat, earlier)
        else:
            response = self.route.func(copy(self._request), **self.route.kwargs)
            if not isinstance(response, Page) or response.source.seat != seat:
                raise Gone
            source = response.source
            self.reads, self._version = source.reads, version_of(source.seat.campaign, source.reads)
            tree = grow(source.rendered, source.seat, earlier)
        digest, self.digest = self.digest, tree.whole_digest
        self._tree = tree.without_html()
        if digest == self.digest:
            return []
        return list(tree.changes({each.id: each.digest for each in old or ()}))
