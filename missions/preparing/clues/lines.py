"""A clue as one line: "A tram driver's cap -> The tram depot". Plain Python."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from missions.files.dossiers.spelling import exact, loose

# A phone turns two hyphens into a dash. An arrow in a link, in code or in a hidden part is text.
_ARROWS = re.compile(
    r"\|\|.*?\|\||%%.*?%%|<!--.*?(?:-->|$)|\[\[[^\[\]]*\]\]|`[^`]*`"
    r"|(?P<arrow>[-–—=]{1,3}>|[→⇒⟶➔➜➡]\ufe0f?)",
    re.DOTALL,
)
_FALSE = "(false)"
# Any of these that stayed in a clue's text would tell the players. In mid-sentence it is text.
_A_LIE = r"[(\[](?:false|untrue|(?:a )?(?:lie|red herring))[)\]]"
_MARKED_FALSE = re.compile(rf"\A{_A_LIE}:?|{_A_LIE}(?=[.!]?\Z)", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:the|an?) ")


@dataclass(frozen=True)
class ClueLine:
    text: str
    target: str = ""  # the name of a scene or a conclusion
    false: bool = False

    def __str__(self) -> str:
        """A line that reads back as this one. A bare arrow shields any that are in the text."""
        text = f"{self.text} {_FALSE}" if self.false else self.text
        return f"{text} -> {self.target}".strip() if self.target or _arrows(text) else text


def read_clue(line: str, names: Collection[str] = ()) -> ClueLine:
    """The last arrow parts text from target, unless one of the known `names` has an arrow in it."""
    line, false = _without_false(line)
    if not (arrows := _arrows(line)):
        return ClueLine(line, "", false)
    known = (each for each in arrows[-3:] if closest(line[each.end() :], names))
    arrow = next(known, arrows[-1])
    text, false_too = _without_false(line[: arrow.start()])
    return ClueLine(text, bare(line[arrow.end() :]), false or false_too)


def bare(name: str) -> str:
    """A target's name without the brackets of a link."""
    name = " ".join(name.split())
    return found[1].strip() if (found := re.fullmatch(r"\[\[#?([^\[\]]*)\]\]\.?", name)) else name


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was meant. Case, accents, "the" and a full stop count only to break a tie."""
    typed, names = bare(typed), list(names)
    for spelt in (str, exact, loose, _roughly):
        for name in names:
            if typed and spelt(name) == spelt(typed):
                return name
    return None


def short_for(typed: str, names: Iterable[str]) -> str | None:
    """The one name that has these words in it: "annex" for "The records annex"."""
    words = f" {_roughly(bare(typed))} "
    found = [name for name in names if words in f" {_roughly(name)} ".replace(":", " ")]
    return found[0] if len(found) == 1 else None


def _roughly(name: str) -> str:
    return _ARTICLE.sub("", loose(name).strip(" .!\"'")) or name


def _arrows(line: str) -> list[re.Match[str]]:
    return [each for each in _ARROWS.finditer(line) if each["arrow"]]


def _without_false(words: str) -> tuple[str, bool]:
    words = words.strip()
    if mark := _MARKED_FALSE.search(words):
        return (words[: mark.start()].rstrip() + words[mark.end() :]).strip(), True
    return words, False
