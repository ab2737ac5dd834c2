from typing import Any

from django import forms

from campaign.keys import new_token
from campaign.storage.archives.files import CAMPAIGN, Format


class ArchiveField(forms.FileField):
    """Cleans to the file's bytes. `Format.read` refuses too many of them."""

    def __init__(self, expected: Format, **kwargs: Any) -> None:
        limit = {"data-most-bytes": expected.most_bytes, "data-too-large": expected.too_large}
        super().__init__(widget=forms.FileInput(attrs={"accept": ".json", **limit}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        return bytes(super().clean(data).read())


class UploadForm(forms.Form):
    file = ArchiveField(
        CAMPAIGN,
        label="Archive",
        help_text="It becomes a new campaign, with you as its GM. A long one can take a minute.",
    )
    submission = forms.CharField(widget=forms.HiddenInput, initial=new_token, required=False)

    def clean_submission(self) -> str:
        return self.cleaned_data["submission"] or new_token()
