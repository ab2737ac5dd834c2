from collections.abc import Collection
from typing import Any

from django import forms
from django.urls import reverse

from campaign.models import Seat
from missions.files.dossiers.names import Index
from missions.models import Dossier


class DossierField(forms.Field):
    """Cleans a typed name to a dossier that the seat knows, or to None if it is left empty."""

    def __init__(self, seat: Seat, sorts: Collection[str] = (), **kwargs: Any) -> None:
        self._dossiers = Dossier.objects.visible_to(seat).filter(
            sort__in=sorts or Dossier.Sort.values
        )
        self.wanted = " or ".join(sorts) or "dossier"
        names = reverse("dossier_names", args=[seat.campaign.key], query={"sort": sorts})
        attrs = {"data-names": names, "autocomplete": "off"}
        super().__init__(widget=forms.TextInput(attrs), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, Dossier):
            return f"{value} ({value.author.name})" if value.author else value.name
        return value

    def to_python(self, value: Any) -> Dossier | None:
        if not (name := " ".join((value or "").split())):
            return None
        index = Index(self._dossiers)
        if listing := index.find(name):
            return self._dossiers.get(key=listing.key)
        near = " or ".join(index.name_of(listing) for listing in index.matching(name)[:3])
        hint = f" Did you mean {near}?" if near else ""
        raise forms.ValidationError(f"No {self.wanted} is called “{name}”.{hint}")
