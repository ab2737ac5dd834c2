"""A dossier's folder: a path such as "Cast/Police", which only sorts its keepers' files."""

from dataclasses import dataclass
from typing import Any

from django import forms

from campaign import limits
from campaign.log.values.kinds import Words


class FolderField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        hint = "Such as Cast/Police. Other players never see it."
        super().__init__(max_length=limits.FOLDER, required=False, help_text=hint, **kwargs)
        del self.widget.attrs["maxlength"]  # a browser would silently cut pasted text short

    def to_python(self, value: Any) -> str:
        path = (" ".join(each.split()) for each in (super().to_python(value) or "").split("/"))
        return "/".join(each for each in path if each not in ("", ".", ".."))


@dataclass(frozen=True)
class Folder(Words):
    @property
    def limit(self) -> int:
        return limits.FOLDER

    def form_field(self) -> forms.Field:
        return FolderField(label=self.label)
