from typing import Any

from django import forms

from campaign.keys import new_token
from campaign.storage.archives.files import CAMPAIGN, Format


class ArchiveField(forms.FileField):
    """Cleans to the file's bytes."""

    def __init__(self, expected: Format, **kwargs: Any) -> None:
        self.expected = expected
        limit = {"data-most-bytes": expected.most_bytes, "data-too-large": expected.too_large}
        super().__init__(widget=forms.FileInput(attrs={"accept": ".json", **limit}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload = super().clean(data)
        if upload.size > self.expected.most_bytes:
            raise forms.ValidationError(self.expected.too_large)
        return bytes(upload.read())


class UploadForm(forms.Form):
    file = ArchiveField(
        CAMPAIGN,
        label="Archive",
        help_text="It becomes a new campaign, with you as its GM. A long one can take a minute.",
    )
    submission = forms.CharField(widget=forms.HiddenInput, initial=new_token, required=False)

    def clean_submission(self) -> str:
        return self.cleaned_data["submission"] or new_token()
