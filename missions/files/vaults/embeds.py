"""Which of a vault's pictures a note means, found as Obsidian finds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from posixpath import basename, dirname, join, normpath

from campaign import limits
from campaign.texts.hidden import properties
from campaign.texts.markdown import embeds_in, rewrite
from campaign.texts.pictures.albums import spelling
from campaign.texts.pictures.preparing import SUFFIXES
from missions.files.vaults.notes import Note


class VaultPictures:
    def __init__(self, pictures: Iterable[tuple[str, str]]) -> None:
        """Takes the path and the digest of each."""
        self._named: dict[str, dict[str, str]] = defaultdict(dict)
        for path, digest in pictures:
            self._named[basename(spelling(path))][spelling(path)] = digest

    def find(self, name: str, note_path: str) -> str:
        """A digest, or "". A path may start at the note or at the vault, or be only an ending."""
        wanted, folder = spelling(name), dirname(spelling(note_path))
        namesakes = self._named.get(basename(wanted), {})

        def distance(path: str) -> tuple[bool, bool, bool, bool, int]:
            return (
                path != normpath(join(folder, wanted)),
                path != wanted.lstrip("/"),
                not path.endswith(f"/{wanted}"),
                not path.startswith(f"{folder}/"),
                len(path),
            )

        return namesakes[min(namesakes, key=distance)] if namesakes else ""

    def pictures_of(self, note: Note, path: str) -> dict[str, str]:
        """The digest of each by its name, or "" for one that is not in the vault."""
        exported = (
            {each.name: each.path for each in note.exported.pictures} if note.exported else {}
        )
        names = dict.fromkeys([*_names_in(note), *exported])
        return {name: self.find(exported.get(name, name), path) for name in names}


def _names_in(note: Note) -> Iterator[str]:
    """Also those that it only links to or has as a property, such as a banner: none is lost."""
    for text in (note.fields["text"], note.fields["gm_notes"]):
        if not any(suffix in text.lower() for suffix in SUFFIXES):
            continue
        values = [each.strip("![]") for each in chain(*properties(text).values())]
        for target in (*embeds_in(text), *_targets_in(text), *values):
            name = target.partition("#")[0].strip()
            if (
                name.lower().endswith(SUFFIXES)
                and "://" not in name
                and len(name) <= limits.PICTURE_NAME
            ):
                yield name


def _targets_in(text: str) -> list[str]:
    """Of every link, since `links_in` leaves out those to pictures."""
    targets: list[str] = []
    rewrite(text, lambda target, is_embed: targets.append(target))
    return targets
