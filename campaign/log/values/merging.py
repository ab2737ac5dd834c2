"""Two edits of one text, made into one."""

import re
from dataclasses import dataclass

from diff_match_patch import diff_match_patch

_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_DIFFER = diff_match_patch()
_DIFFER.Diff_Timeout = 0.2  # seconds, under the lock; past it, all the rest counts as one edit


@dataclass(frozen=True)
class Merged:
    """Each text has every edit that overlaps no other."""

    text: str  # and where they overlap, both wordings
    mine: str
    theirs: str

    @property
    def clean(self) -> bool:
        return self.mine == self.theirs


@dataclass(frozen=True, order=True)
class _Edit:
    """Puts `words` in place of the base's characters from `start` to `end`."""

    start: int
    end: int
    mine: bool
    words: str


def merge(base: str, mine: str, theirs: str) -> Merged:
    if theirs in (base, mine) or mine == base:
        return Merged(*[theirs if mine == base else mine] * 3)
    parts, done = [], 0
    for group in _overlapping(_edits(base, mine, mine=True) + _edits(base, theirs, mine=False)):
        start, end = group[0].start, max(edit.end for edit in group)
        wordings = [
            _apply(base, start, end, edits)
            for side in (False, True)
            if (edits := [edit for edit in group if edit.mine == side])
        ]
        both = _both(wordings[0], wordings[-1])
        # Two who only added something at one place have no quarrel.
        choices = (both,) * 3 if start == end else (both, wordings[-1], wordings[0])
        parts.append([base[done:start] + each for each in choices])
        done = end
    return Merged(*("".join(column) + base[done:] for column in zip(*parts, strict=True)))


def only_adds(earlier: str, later: str) -> bool:
    """Whether every word of the earlier text is still there, in order. One may have grown."""
    rest = iter(_TOKEN.findall(later))
    return all(any(each.startswith(word) for each in rest) for word in _TOKEN.findall(earlier))


def _edits(base: str, edited: str, *, mine: bool) -> list[_Edit]:
    # The library compares characters. Each word becomes one, so that no edit splits a word.
    codes: dict[str, str] = {}
    old, new = (
        "".join(codes.setdefault(token, chr(len(codes))) for token in _TOKEN.findall(text))
        for text in (base, edited)
    )
    diffs, tokens = _DIFFER.diff_main(old, new, checklines=False), list(codes)
    _DIFFER.diff_cleanupSemantic(diffs)  # or two unlike sentences would match at every space
    edits: list[_Edit] = []
    at = 0
    for sort, coded in diffs:
        words = "".join(tokens[ord(code)] for code in coded)
        if sort == _DIFFER.DIFF_DELETE:
            edits.append(_Edit(at, at + len(words), mine, ""))
        elif sort == _DIFFER.DIFF_INSERT:
            start = (
                edits.pop().start if edits and edits[-1].end == at and not edits[-1].words else at
            )
            edits.append(_Edit(start, at, mine, words))
        at += 0 if sort == _DIFFER.DIFF_INSERT else len(words)
    return edits


def _overlapping(edits: list[_Edit]) -> list[list[_Edit]]:
    groups: list[list[_Edit]] = []
    reach = -1
    for edit in sorted(edits):
        if edit.start < reach or edit.end == reach == groups[-1][0].start:
            groups[-1].append(edit)
        else:
            groups.append([edit])
        reach = max(reach, edit.end)
    return groups


def _apply(base: str, start: int, end: int, edits: list[_Edit]) -> str:
    parts = []
    for edit in edits:
        parts += [base[start : edit.start], edit.words]
        start = edit.end
    return "".join(parts) + base[start:end]


def _both(theirs: str, mine: str) -> str:
    # If one insertion extends the other, they are the same typing at two moments.
    if theirs.startswith(mine) or mine.startswith(theirs):
        return max(theirs, mine, key=len)
    return theirs + ("" if theirs[-1].isspace() or mine[0].isspace() else " ") + mine
