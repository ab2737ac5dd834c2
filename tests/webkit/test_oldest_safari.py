"""No WebKit as old as Safari 15.4 can be installed, so the source is read for what came later."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.support.deployment import CHECKOUT

# Features whose absence is harmless, such as `@container` and `field-sizing`, are not listed.
NEWER = {
    "js": {
        "a lookbehind": r"\(\?<[=!]",
        "a static block": r"\bstatic\s*\{",
        "an array method": r"\.(toSorted|toReversed|toSpliced|fromAsync|groupBy)\(",
        "a set method": r"\.(union|intersection|difference|isSubsetOf)\(",
        "an iterator method": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|toArray)\(",
        "an element method": r"\.(checkVisibility|requestSubmit|show(Picker|Popover))\(",
        "a static method": r"AbortSignal\.(timeout|any)|withResolvers|URL\.(canParse|parse)\(",
        "requestIdleCallback": r"\brequestIdleCallback\(",
        "a form's data with its submitter": r"new FormData\(\w+, ",
    },
    "css": {
        "a colour function": r"\b(color-mix|light-dark)\(|\(from ",
        "nesting": r"&",
        "a range in a media query": r"@media[^{]*[<>]",
        "an at-rule": r"@(scope|property|starting-style)\b",
        "a value": r"\bsubgrid\b|overflow(-[xy])?: clip|\d(r?lh|cq[whib])\b",
        "a pseudo-class": r":(modal|popover-open|user-invalid|open)\b|nth-child\([^)]* of ",
        "a style in the text-decoration shorthand": r"text-decoration: \S+ \S",
    },
}


def newer_features(path):
    source = path.read_text(encoding="utf-8")
    return [name for name, sign in NEWER[path.suffix[1:]].items() if re.search(sign, source)]


@pytest.mark.parametrize("suffix", NEWER)
def test_our_files_use_nothing_newer(suffix):
    found = {each.name: newer_features(each) for each in CHECKOUT.glob(f"static/*/*.{suffix}")}
    assert found
    assert {name: features for name, features in found.items() if features} == {}


def test_htmx_uses_nothing_newer():
    assert newer_features(Path(finders.find("django_htmx/htmx-4.js"))) == []
    # Its own styles need constructed style sheets, which came with Safari 16.4.
    assert '"includeIndicatorCSS": false' in (CHECKOUT / "templates/base.html").read_text("utf-8")
