"""What an export says beside its notes, so that it imports as the same dossiers."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from campaign import limits
from campaign.storage.archives.values import storable
from missions.models import Dossier

MANIFEST = ".backchannel/notes.json"  # in a dot-folder, which Obsidian does not show

Text = Annotated[str, Field(max_length=1000), AfterValidator(storable)]


class ExportedPicture(BaseModel):
    path: Text  # in the zip
    name: Text  # in its dossier
    listed: bool
    caption: Text = Field(max_length=limits.NAME)


class Exported(BaseModel):
    key: Text
    name: Text  # which may hold what a file's name cannot
    folder: Text
    sort: Dossier.Sort
    pictures: list[ExportedPicture]
    digests: dict[Text, Text]  # of each part, which tell whether it has been edited since


class Manifest(BaseModel):
    version: Literal[1] = 1
    notes: dict[str, Exported] = {}  # by path
