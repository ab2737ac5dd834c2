"""Follows every link and dialog button in a real browser, to one page for each route."""

from collections import deque
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

# The open dialog or else the page, with everything unfolded. A field's `hx-get` is not a link.
SURVEY = """() => {
  const top = document.querySelector("dialog[open]") ?? document.body;
  for (const each of top.querySelectorAll("details")) each.open = true;
  const links = top.querySelectorAll("a[href^='/']:not([download]), button[hx-get]");
  const shown = [...top.querySelectorAll("*")].filter((each) => each.checkVisibility());
  return {
    links: [...links].map((each) => each.hasAttribute("hx-get")
      ? [each.getAttribute("hx-get"), true]
      : [each.getAttribute("href"), false]),
    markup: shown.map((each) => [each.tagName, each.type, ...each.classList].join(" ")),
  };
}"""
OPEN_DIALOG = """async (address) => {
  const dialog = document.querySelector("dialog");
  dialog.close();
  await htmx.ajax("GET", address, { source: document.body });
  return dialog.open;
}"""


def route_of(address):
    """Its keys aside. So each action and house table, with a form of its own, counts as one."""
    found = resolve(urlsplit(address).path)
    named = [str(part) for name, part in found.kwargs.items() if name in ("action", "name")]
    return " ".join([found.url_name, *named])


def crawl(page):
    """Opens each in turn, and yields its route and the kinds of element that it shows."""
    due, seen = deque([(page.url, False)]), {route_of(page.url)}
    while due:
        address, is_dialog = due.popleft()
        if is_dialog:
            assert page.evaluate(OPEN_DIALOG, address), f"{address} opened no dialog"
        else:
            assert page.goto(urljoin(page.url, address)).ok, address
        survey = page.evaluate(SURVEY)
        yield route_of(address), set(survey["markup"])
        for link, opens_dialog in survey["links"]:
            if route_of(link) not in seen:
                seen.add(route_of(link))
                (due.appendleft if opens_dialog else due.append)((link, opens_dialog))
