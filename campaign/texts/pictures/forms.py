from collections.abc import Iterator
from itertools import islice
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaign import limits
from campaign.texts.pictures.images import LONGEST_SIDE
from campaign.texts.pictures.preparing import TOO_LARGE, Prepared, prepare
from rules.refusal import Refusal

_TOO_LARGE = f"{TOO_LARGE} So are those that you send together."
_TOO_MANY = f"Send at most {limits.PICTURE_PAGES} pictures or pages at a time."


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(forms.FileField):
    """Cleans to a list of `Prepared`. Put `picture_first` on its view."""

    widget = SeveralFiles
    default_error_messages = {"required": "Choose a picture first."}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        limit = {"data-most-bytes": limits.PICTURE_BYTES, "data-too-large": _TOO_LARGE}
        return {"accept": "image/*,application/pdf", **limit}

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)  # Django would count an empty list of files as a change

    def clean(self, data: Any, initial: Any = None) -> list[Prepared]:
        sent = data if isinstance(data, list) else [data]
        uploads = [each for each in map(super().clean, sent or [None]) if each]
        if not uploads:
            return []
        # Kept with the upload, as `picture_first` asks before the form does.
        kept = vars(uploads[0])
        if "prepared" not in kept:
            try:
                kept["prepared"] = self._prepare(uploads)
            except Refusal as refusal:
                kept["prepared"] = refusal.message
        if isinstance(kept["prepared"], str):
            raise forms.ValidationError(kept["prepared"])
        return list(kept["prepared"])

    def _prepare(self, uploads: list[UploadedFile]) -> list[Prepared]:
        if sum(each.size or 0 for each in uploads) > limits.PICTURE_BYTES:
            raise Refusal(_TOO_LARGE)
        pages = (page for each in uploads for page in _pages(each))
        prepared = list(islice(pages, limits.PICTURE_PAGES + 1))
        if len(prepared) > limits.PICTURE_PAGES:
            raise Refusal(_TOO_MANY)
        return prepared


class PortraitField(PicturesField):
    """One small picture."""

    widget = forms.FileInput  # type: ignore[assignment]
    SIDE = 480

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"accept": "image/*", "data-too-large": TOO_LARGE}

    def _prepare(self, uploads: list[UploadedFile]) -> list[Prepared]:
        return list(islice(_pages(uploads[0], self.SIDE), 1))


def _pages(upload: UploadedFile, longest_side: int = LONGEST_SIDE) -> Iterator[Prepared]:
    assert upload.file is not None
    return prepare(upload.file, upload.name or "", longest_side)
