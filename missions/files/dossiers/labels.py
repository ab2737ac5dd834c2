"""A dossier's aliases and tags, as its text gives them."""

import re
from collections.abc import Iterable

from campaign import limits
from campaign.texts.markdown import aliases_in, tags_in
from missions.files.dossiers.spelling import exact

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # YAML has escapes for these


def labels_in(text: str) -> tuple[list[str], list[str]]:
    return _tidied(aliases_in(text)), _tidied(each.strip("/") for each in tags_in(text))


def _tidied(labels: Iterable[str]) -> list[str]:
    kept: dict[str, str] = {}
    for label in (" ".join(each.split()) for each in labels if len(each) <= limits.NAME):
        if label and len(kept) < limits.LABELS and not _UNSTORABLE.search(label):
            kept.setdefault(exact(label), label)
    return list(kept.values())
