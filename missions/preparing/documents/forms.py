from django import forms

from campaign import limits
from campaign.texts.pictures.preparing import SUFFIXES
from missions.files.vaults.forms import SeveralFiles, UploadForm
from missions.files.vaults.manifests import MANIFEST
from missions.preparing.documents.unpacking import TEXT_SUFFIXES
from rules.refusal import Refusal

TOO_LARGE = f"A mission’s file is at most {limits.MISSION_BYTES // 10**6} MB."


class MissionForm(UploadForm):
    file = forms.FileField(
        label="A note with its pictures, or a zip",
        allow_empty_file=True,
        error_messages={"required": "Choose a Markdown file or a zip first."},
        widget=SeveralFiles(
            {
                "data-bundles": " ".join((*TEXT_SUFFIXES, *SUFFIXES, MANIFEST)),
                "data-most-in-all": limits.MISSION_BYTES,
                "data-too-large": TOO_LARGE,
            }
        ),
    )
    folder = forms.FileField(
        label="Or its folder", required=False, widget=forms.FileInput({"webkitdirectory": True})
    )

    def check_size(self, size: int) -> None:
        if size > limits.MISSION_BYTES:
            raise Refusal(TOO_LARGE)
