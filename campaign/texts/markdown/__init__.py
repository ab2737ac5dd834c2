"""The one renderer: Markdown as Obsidian reads it, as HTML for one reader or as plain words."""

from campaign.texts.markdown.contents import aliases_in, embeds_in, links_in, tags_in
from campaign.texts.markdown.html import Hooks, anchor_of, anchors_in, render
from campaign.texts.markdown.rewriting import rewrite
from campaign.texts.markdown.words import plain

__all__ = [
    "Hooks",
    "aliases_in",
    "anchor_of",
    "anchors_in",
    "embeds_in",
    "links_in",
    "plain",
    "render",
    "rewrite",
    "tags_in",
]
