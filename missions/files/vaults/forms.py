from typing import Annotated, Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from pydantic import Field, TypeAdapter, ValidationError

from campaign import limits
from campaign.texts.pictures.preparing import SUFFIXES
from missions.files.vaults import sources
from missions.files.vaults.manifests import MANIFEST
from missions.files.vaults.notes import NOTE_SUFFIXES
from rules.refusal import Refusal

LISTING = TypeAdapter(list[tuple[str, Annotated[int, Field(ge=0)]]])
TOO_LARGE = f"An import sends at most {limits.VAULT_BYTES // 10**6} MB. Send a folder at a time."


class SeveralFiles(forms.FileInput):
    """static/js/folders.js sends them as one."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, (attrs or {}) | {"multiple": True})


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A zip, or some Markdown files",
        allow_empty_file=True,
        error_messages={"required": "Choose a zip, some files or a folder first."},
        widget=SeveralFiles(
            {
                "data-bundles": " ".join((*NOTE_SUFFIXES, *SUFFIXES, MANIFEST)),
                "data-most-in-all": limits.VAULT_BYTES,
                "data-too-large": TOO_LARGE,
            }
        ),
    )
    folder = forms.FileField(
        label="Or a folder, such as an Obsidian vault",
        required=False,
        widget=forms.FileInput({"webkitdirectory": True}),
    )

    def check_size(self, size: int) -> None:
        if size > limits.VAULT_BYTES:
            raise Refusal(TOO_LARGE)

    def vault(self) -> sources.Vault:
        file: UploadedFile = self.cleaned_data["file"]
        size = file.size or 0
        self.check_size(size)
        if not self.data.get("listing"):
            return sources.from_file(file, file.name or "", size)
        try:
            listing = LISTING.validate_json(self.data["listing"])
        except ValidationError:
            listing = []
        if not listing or sum(each for _, each in listing) != size:
            raise Refusal("The files did not match their list. Choose them again.")
        return sources.from_bundle(file, listing)
