from collections.abc import Collection
from typing import Any

from django import forms
from django.urls import reverse

from campaign.log.values.texts import MarkdownField, TextField
from campaign.models import Seat
from campaign.reading.audiences import GM
from campaign.texts.pictures.forms import PicturesField
from campaign.web.forms import AudienceField, Chips, Suggesting, Ticks
from missions.files.dossiers.briefings import SORTS, cast_of
from missions.files.dossiers.filters import Filter, choices, suggestions
from missions.files.dossiers.folders import FolderField
from missions.files.dossiers.names import Index, index_of
from missions.models import Dossier, Mission
from missions.preparing.briefings.stored import rewritten

LABELS = ("works for", "runs", "owes", "betrayed", "watches", "loves", "is based at", "holds")


class DossierField(forms.Field):
    """Cleans a typed name to a dossier that the seat knows, or to None if it is left empty."""

    def __init__(self, seat: Seat, sorts: Collection[str] = (), **kwargs: Any) -> None:
        self._seat = seat
        self._dossiers = Dossier.objects.visible_to(seat).filter(
            sort__in=sorts or Dossier.Sort.values
        )
        self.wanted = " or ".join(sorts) or "dossier"
        names = reverse("dossier_names", args=[seat.campaign.key], query={"sort": sorts})
        attrs = {"data-names": names, "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(attrs), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Dossier):
            return value
        index = Index.of(self._dossiers)
        listing = index.by_key.get(value.key)
        return index.name_of(listing, self._seat) if listing else value.name

    def to_python(self, value: Any) -> Dossier | None:
        if not (name := " ".join((value or "").split())):
            return None
        index = Index.of(self._dossiers)
        if listing := index.find(name, self._seat):
            return self._dossiers.get(key=listing.key)
        near = " or ".join(suggestions(index, self._seat, Filter(name))[:3])
        hint = f" Did you mean {near}?" if near else ""
        raise forms.ValidationError(f"No {self.wanted} is called “{name}”.{hint}")


def _audience(seat: Seat) -> AudienceField:
    keeps = "you" if seat.is_gm else "you and the GM"
    return AudienceField(seat, label=f"Who knows, besides {keeps}")


class DossierForm(forms.Form):
    name = TextField()
    sort = forms.ChoiceField(choices=Dossier.Sort, initial=Dossier.Sort.PERSON, widget=Chips)
    text = MarkdownField(label="Dossier")
    gm_notes = MarkdownField(label="GM’s part")
    picture = PicturesField(label="Pictures", required=False)

    def __init__(self, seat: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not seat.is_gm:
            del self.fields["gm_notes"]
        used = (each.folder for each in index_of(seat.campaign).known_to(seat))
        folders = [folder for folder, _ in choices(used, "")]
        self.fields["folder"] = FolderField(widget=Suggesting(folders))
        self.fields["audience"] = _audience(seat)


class RevealForm(forms.Form):
    def __init__(self, seat: Seat, data: Any, audience: str) -> None:
        super().__init__(data, initial={"audience": audience} if seat.is_gm else {})
        self.fields["audience"] = _audience(seat)


class TieForm(forms.Form):
    label = TextField(label="Tie", widget=Suggesting(LABELS))

    def __init__(self, seat: Seat, data: Any, dossier: Dossier) -> None:
        super().__init__(data)
        self.fields["label"].label = f"{dossier}…"
        self.fields["label"].help_text = "Such as “works for”, “owes” or “betrayed”."
        self.fields["other"] = DossierField(seat, label="Whom or what")
        self.fields["backwards"] = forms.BooleanField(label="The other way round", required=False)
        self.fields["audience"] = _audience(seat)


class KeepForm(forms.Form):
    def __init__(self, data: Any, mission: Mission) -> None:
        super().__init__(data)
        self.fields["facts"] = forms.MultipleChoiceField(
            label="Dossiers", choices=cast_of(mission).items(), initial=list(SORTS), widget=Ticks
        )
        if mission.audience != GM:
            self.fields["reveal"] = forms.BooleanField(
                label="Reveal them to whoever has the briefing",
                required=False,
                initial="tape" not in rewritten(mission),  # a new Tape may not name them
            )
