"""Tokens as HTML. Every word that was typed is escaped here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from campaign.texts.embeds import Embed
from campaign.texts.hidden import BAR
from campaign.texts.hidden.bars import CLOSES, OPENS
from campaign.texts.hidden.parts import PLACEHOLDER, Parts
from campaign.texts.links import Lead
from campaign.texts.markdown.contents import target_of
from campaign.texts.markdown.kept import is_bracketed
from campaign.texts.markdown.parser import markdown, parse
from campaign.texts.markdown.wikilinks import is_picture, without_targets
from campaign.texts.markdown.words import words_in
from campaign.texts.sources import Text
from rules.words import fold

Tokens = Sequence[Token]

_BAR_HTML = '<span class="blacked-out" role="img" aria-label="Blacked out"></span>'
_MARKS = re.compile(f"([{OPENS}{CLOSES}]|⸤\ufdd0[0-9]+⸥)")
_WIDTH = re.compile(r"([0-9]{1,4})(?:x[0-9]+)?")
_ASIDES = ("properties_open", "properties_close", "comment")
_UNCLOSED = "A comment that is never closed hides all this"


@dataclass(frozen=True)
class Hooks:
    """What only the campaign can say of a text."""

    follow: Callable[[str], Lead]
    picture: Callable[[Embed], SafeString | None] = lambda embed: None
    # Takes a passage's key, and gives the HTML before it and after it.
    secret: Callable[[str], tuple[str, str]] = lambda key: ('<div class="secret">', "</div>")
    name: str = ""  # tells its footnotes from those of other texts on the page
    anchors: bool = False  # whether links can lead to its headings
    under: str = ""  # the name that the page shows above it


def render(text: str, hooks: Hooks, *, inline: bool = False) -> SafeString:
    tokens, parts = parse(text, inline=inline)
    for_keeper = isinstance(text, Text) and text.whole
    writer = _Writer(hooks, parts, for_keeper, is_bracketed(text), _anchors(tokens))
    return SafeString(writer.write(_untitled(tokens, hooks.under) if hooks.under else tokens))


def _untitled(tokens: Tokens, name: str) -> Tokens:
    """Without an opening heading that only repeats the name, as many notes have."""
    first = (at for at, each in enumerate(tokens) if each.level == 0 and each.type not in _ASIDES)
    at = next(first, None)
    if at is None or tokens[at].type != "heading_open":
        return tokens
    words = tokens[at + 1].children or ()
    plain = all(each.type in ("text", "text_special") for each in words)
    if plain and fold("".join(each.content for each in words)) == fold(name):
        return [*tokens[:at], *tokens[at + 3 :]]
    return tokens


def anchors_in(text: str) -> frozenset[str]:
    return _anchors(parse(text)[0])


def _anchors(tokens: Tokens) -> frozenset[str]:
    return frozenset(
        _anchor(inline) for token, inline in pairwise(tokens) if token.type == "heading_open"
    )


def _anchor(heading: Token) -> str:
    return anchor_of(target_of(words_in(heading.children or ())).replace("#", " "))


def anchor_of(heading: str) -> str:
    """A guess can be checked against it, so a reader is given only those of headings they read."""
    words = re.findall(r"\w+", fold(heading.rpartition("#")[2]))
    return "h-" + sha256(" ".join(words).encode()).hexdigest()[:8]


@dataclass
class _Writer:
    hooks: Hooks
    parts: Parts
    for_keeper: bool
    bracketed: bool
    all_anchors: frozenset[str]
    in_passage: bool = False  # one of a report's may span many tokens
    headings: list[str] = field(default_factory=list)  # the tags of those that are still open
    anchors: set[str] = field(default_factory=set)
    after_secret: str = ""
    library: RendererHTML = field(default_factory=RendererHTML)

    def write(self, tokens: Tokens) -> str:
        return "".join(self._token(tokens, at) for at in range(len(tokens)))

    def _token(self, tokens: Tokens, at: int) -> str:
        token = tokens[at]
        match token.type:
            case "inline":
                return self.write(token.children or ())
            case "text" | "text_special" | "tag" | "hashtag":
                return self._words(token.content)
            case "softbreak" | "hardbreak":
                return "<br />\n"
            case "code_inline":
                return f"<code>{self._verbatim(token)}</code>"
            case "fence":
                return f"<pre><code>{self._verbatim(token)}</code></pre>\n"
            case "definition":
                return f"<p>{self._verbatim(token)}</p>\n" if token.content else ""
            case "wikilink":
                return self._link(token)
            case "embed":
                return self._embed(token)
            case "heading_open":
                return self._heading(token, tokens[at + 1])
            case "heading_close":
                return f"</h{min(2 + len(self.headings), 6)}>\n"
            case "list_item_open" if "done" in token.meta:
                box = 'checked aria-label="Done"' if token.meta["done"] else 'aria-label="To do"'
                return f'<li class="task"><input type="checkbox" disabled {box}> '
            case "table_open":  # it scrolls by itself, so the keyboard must reach it
                return '<div class="wide" tabindex="0"><table>\n'
            case "table_close":
                return "</table></div>\n"
            case "comment":
                return self._comment(token)
            case "properties_open":
                return '<details class="hidden-part"><summary>Properties</summary><dl>\n'
            case "properties_close":
                return "</dl></details>\n"
            case "secret_open":
                before, self.after_secret = self.hooks.secret(token.info)
                return before
            case "secret_close":
                return self.after_secret
            case sort if sort.startswith("footnote"):
                renderer: Any = markdown().renderer
                env = {"docId": self.hooks.name}
                return str(renderer.rules[sort](tokens, at, markdown().options, env))
        return self.library.renderToken(tokens, at, markdown().options, {})

    def _words(self, words: str) -> SafeString:
        """Escapes them, and draws their bars, highlights and comments."""
        html: list[str] = []
        for piece in _MARKS.split(words):
            if self.bracketed and piece in (OPENS, CLOSES):
                self.in_passage = piece == OPENS
            elif self.parts and (found := PLACEHOLDER.fullmatch(piece)):
                sort, hidden = self.parts[int(found[1])].sort, self.parts.restored(piece).strip()
                if hidden and sort != "annotation":
                    html.append(format_html('<span class="hidden-words">{}</span>', hidden))
            elif piece:
                escaped = escape(piece).replace(BAR, _BAR_HTML)
                html.append(
                    f'<span class="barred">{escaped}</span>' if self.in_passage else escaped
                )
        return SafeString("".join(html))

    def _verbatim(self, token: Token) -> SafeString:
        return self._words(without_targets(token.content))

    def _link(self, token: Token) -> SafeString:
        target = target_of(token.info)
        within = target.startswith("#")
        lead = self.hooks.follow(target)  # even then, as a dossier may be called "#9"
        if token.content:
            self._words(token.info)  # a passage may open or close in the target
        words = self._words(token.content or (lead.words if target == token.info else token.info))
        # The heading behind an alias may be in a secret passage.
        if within and token.content and anchor_of(lead.heading) not in self.all_anchors:
            within = self.for_keeper
        if lead.address or within:
            anchor = f"#{anchor_of(lead.heading)}" if lead.heading else ""
            return format_html('<a href="{}{}">{}</a>', lead.address, anchor, words)
        # Dice behind an alias stay a link: they may be the name of a secret dossier.
        if lead.roll and token.type == "wikilink" and not token.content:
            dice = '<a class="rolls" href="{0}" hx-post="{0}" title="Roll it">{1}</a>'
            return format_html(dice, lead.roll, words)
        if lead.create:
            offer = '<a class="unfiled" href="{0}" hx-get="{0}" title="Create it">{1}</a>'
            return format_html(offer, lead.create, words)
        return format_html('<span class="unfiled">{}</span>', words)

    def _embed(self, token: Token) -> SafeString:
        """A note that is embedded is a link to it, so no text can hold itself."""
        target, options = target_of(token.info), target_of(token.content).split("|")
        width = _WIDTH.fullmatch(options[-1].strip())
        alt = "|".join(options[:-1] if width else options).strip()
        if html := self.hooks.picture(Embed(target, alt, int(width[1]) if width else None)):
            self._words(token.info + token.content)
            return html
        if not is_picture(target):
            return self._link(token)
        name = token.info.partition("#")[0].rpartition("/")[2]
        shown = name if self.for_keeper else alt or name  # a keeper needs to know what is missing
        return format_html('<span class="unfiled">{}</span>', self._words(shown))

    def _heading(self, token: Token, inline: Token) -> str:
        """Its size is as typed. Its rank follows the page's own headings, and skips none."""
        self.headings = [*(each for each in self.headings if each < token.tag), token.tag]
        anchor = _anchor(inline)
        first = self.hooks.anchors and anchor not in self.anchors
        self.anchors.add(anchor)
        named = f' id="{anchor}"' if first else ""
        return f'<h{min(2 + len(self.headings), 6)} class="{token.tag}"{named}>'

    def _comment(self, token: Token) -> str:
        label = token.markup or (_UNCLOSED if token.info == "unclosed" else "Comment")
        short = token.info == "comment" and len(token.content) < 500
        return format_html(
            '<details class="hidden-part"{}><summary>{}</summary><p class="prose">{}</p></details>',
            " open" if short or token.info == "unclosed" else "",
            label,
            token.content,
        )
