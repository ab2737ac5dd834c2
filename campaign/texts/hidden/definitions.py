"""Footnotes and link definitions stand apart from the words that they belong to."""

import re
from collections import defaultdict

from campaign.texts.hidden.parts import GAP

_HEAD = r"[ \t>]*+\[[^\[\]\n]++\]:"
_DEFINITION = re.compile(
    rf"""
    ^[ \t>]*+(?:
        \[(?P<footnote>\^[^\[\]\s]++)\]:[^\n]*+
        (?>(?:\n(?!{_HEAD}|[ \t>]*+$|\#+\s)[^\n]*+
          | \n(?>(?:[ \t]*+\n)+)(?!{_HEAD})(?:\t|[ ]{{2}})[^\n]*+)*)
      | \[(?P<link>[^\[\]\n]++)\]:[ \t]*+\n?[ \t]*+(?=\S*[/.:]\S)[^\n]*+(?:\n[ \t]*+["'(][^\n]*+)?
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_USE = re.compile(r"\[([^\[\]]++)\](?!\])")


def without_orphans(text: str, source: str) -> str:
    """Cuts those that only a hidden part of the source refers to, and any unused footnote."""
    if "]:" not in text:
        return text
    defined = defaultdict(list)
    for found in _DEFINITION.finditer(text):
        defined[label_of(found["footnote"] or found["link"])].append(found[0])
    used, waiting = set(), _uses(_DEFINITION.sub("", text))
    while waiting:
        used.add(label := waiting.pop())
        waiting |= _uses(" ".join(defined[label])) - used
    # A link definition that nothing ever used was typed to be read.
    ever_used = labels_used(source)

    def kept(found: re.Match[str]) -> str:
        label = label_of(found["footnote"] or found["link"])
        return found[0] if label in used or (found["link"] and label not in ever_used) else GAP

    return _DEFINITION.sub(kept, text)


def labels_used(source: str) -> set[str]:
    return _uses(re.sub(rf"(?m)^{_HEAD}", "", source))


def _uses(text: str) -> set[str]:
    return set(map(label_of, _USE.findall(text)))


def label_of(typed: str) -> str:
    return " ".join(typed.split()).casefold()
