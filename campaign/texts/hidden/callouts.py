"""Finding secret callouts: `> [!secret]` and the lines under it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from campaign.texts.hidden.parts import PLACEHOLDER, Part, Parts, key_of

DEEPEST = 5  # quotations that a revealed passage stays within
# It need not be well formed: whoever typed it meant a secret. After a backtick it is an example.
_HEAD = re.compile(r"(?P<lead>[^`]*?)\[!\s*+secrets?(?![^\W_])(?:[^\]]*+\])?[-+]?", re.IGNORECASE)
_MARGIN = re.compile(r"(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*")
_QUOTES = re.compile(r"[ \t>]*")
_HEADING = re.compile(r"#{1,6}\s")


def lift_secrets(text: str, parts: Parts) -> str:
    if "[!" not in text:
        return text
    lines = list(_lines(text.split("\n"), parts))
    _tell_repeats_apart(lines, parts)
    return "\n".join(lines)


def _tell_repeats_apart(lines: list[str], parts: Parts) -> None:
    """Two people may each have "Works for Moscow". Such a passage is known by the line above it.

    If that is the same too, their number is in each key, so a new copy takes nobody's reveal.
    """
    used = Counter(each.key for each in parts if each.sort == "secret")
    repeats: dict[str, list[int]] = defaultdict(list)
    above = ""
    for line in lines:
        if words := PLACEHOLDER.sub("", line).strip(" \t>"):
            above = key_of(words)
        for place in map(int, PLACEHOLDER.findall(line)):
            if used[parts[place].key] > 1:
                repeats[parts[place].key + above].append(place)
    for shared, places in repeats.items():
        for number, place in enumerate(places):
            parts[place] = replace(parts[place], key=key_of(f"{shared} {number}/{len(places)}"))


def _lines(lines: list[str], parts: Parts) -> Iterator[str]:
    """A secret within a secret ends the first, and runs on for as long as that one would have."""
    at = outer = 0
    while at < len(lines):
        head = _HEAD.match(lines[at])
        if head is None:
            yield lines[at]
            at, outer = at + 1, 0
            continue
        depth = max(1, _start(_MARGIN, head["lead"]).count(">"))
        outer = min(outer or depth, depth)
        end = at + 1
        while end < len(lines) and not (_HEAD.match(lines[end]) or _ends(lines, end, outer)):
            end += 1
        part = _part(head, lines[at + 1 : end], depth, outer)
        yield part.margin + parts.lift(part)
        at = end


def _ends(lines: list[str], at: int, depth: int) -> bool:
    """A line that lacks its ">" is still part of it, unless it is blank or a later heading."""
    quotes = _start(_QUOTES, lines[at])
    if quotes.count(">") >= depth:
        return False
    rest, above = lines[at][len(quotes) :], lines[at - 1]
    was_quoted = _start(_QUOTES, above).count(">") >= depth and not _HEAD.match(above)
    return not rest or (was_quoted and bool(_HEADING.match(rest)))


def _part(head: re.Match[str], lines: list[str], depth: int, outer: int) -> Part:
    lead = head["lead"][len(_start(_MARGIN, head["lead"])) :].removesuffix("> ").removesuffix(">")
    title = (lead + head.string[head.end() :]).strip()
    quotes = re.compile(rf"(?:[ \t]*+> ?){{0,{depth}}}")
    body = "\n".join(line[len(_start(quotes, line)) :] for line in lines).strip("\n")
    if title and body and not (re.search(r"[*#|]", title) or PLACEHOLDER.search(title)):
        title = f"**{title}**"
    words = f"{title}\n{body}".strip("\n")
    indent = re.sub(r"\S", " ", _start(_MARGIN, head["lead"]).partition(">")[0])[:16]
    # Spacing is left out of the key, so that an editor's tidying takes no reveal back.
    key = key_of(" ".join(["secret", *PLACEHOLDER.sub("", words).split()]))
    return Part("secret", words, key, indent + "> " * min(outer - 1, DEEPEST))


def _start(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.match(line)
    return found[0] if found else ""
