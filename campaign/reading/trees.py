"""A page as a tree of regions, and the HTML that turns one tree into the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from campaign.models import Seat
from campaign.reading.regions import Rendered, Slot, digest_of


@dataclass(frozen=True, slots=True)
class Tree:
    id: str
    key: int  # the hash of its slot's key, which is far smaller to hold for each open page
    digest: str  # of its own HTML and its children's ids, but not of what is in them
    children: tuple["Tree", ...]
    slot: Slot | None  # only a declared region can change while its parent stays the same
    texts: tuple[str, ...]  # dropped once they have been sent

    def __iter__(self) -> Iterator["Tree"]:
        yield self
        for child in self.children:
            yield from child

    @property
    def whole_digest(self) -> str:
        return digest_of(*(each.digest for each in self))

    def html(self, shown: Mapping[str, str]) -> str:
        """`shown` has the digests, by id, of what the browser has. Those are only referred to."""
        children = (
            f'<template data-same="{each.id}"></template>'
            if shown.get(each.id) == each.digest
            else each.html(shown)
            for each in self.children
        )
        return "".join(
            text + child for text, child in zip(self.texts, (*children, ""), strict=True)
        )

    def changes(self, shown: Mapping[str, str], *, sent_with_parent: bool = False) -> Iterator[str]:
        """The HTML of each region that the browser lacks, outermost first."""
        changed = shown.get(self.id) != self.digest
        if changed and not sent_with_parent:
            yield self.html(shown)
        for child in self.children:
            yield from child.changes(shown, sent_with_parent=changed)

    def without_html(self) -> "Tree":
        if not (self.texts or self.children):
            return self
        return replace(self, texts=(), children=tuple(c.without_html() for c in self.children))


Earlier = Mapping[int, Tree]  # by key: regions that need not be rendered again


def grow(rendered: Rendered, seat: Seat, earlier: Earlier) -> Tree:
    children = tuple(_fill(slot, seat, earlier) for slot in rendered.slots)
    digest = digest_of(rendered.digest, *(child.id for child in children))
    return Tree(rendered.id, 0, digest, children, None, rendered.texts)


def regrow(tree: Tree, seat: Seat, earlier: Earlier) -> Tree:
    """For one that is itself unchanged. The regions within it may have changed."""
    if not tree.children:
        return tree
    children = (
        _fill(child.slot, seat, earlier) if child.slot else regrow(child, seat, earlier)
        for child in tree.children
    )
    return replace(tree, children=tuple(children))


def _fill(slot: Slot, seat: Seat, earlier: Earlier) -> Tree:
    key = hash(slot.key(seat))
    if key in earlier:
        return regrow(earlier[key], seat, earlier)
    tree = grow(slot.render(seat), seat, earlier)
    return replace(tree, key=key, slot=slot if slot.declared else None)
