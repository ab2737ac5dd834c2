from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from campaign.log.values.texts import TextField
from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE, only, widest
from rules.refusal import Refusal


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Chips(forms.RadioSelect):
    """Radio buttons as a row of thumb-sized chips."""

    template_name = "forms/chips.html"


class Ticks(forms.CheckboxSelectMultiple):
    template_name = "forms/chips.html"


class Suggesting(forms.TextInput):
    template_name = "forms/suggesting.html"

    def __init__(self, suggestions: Iterable[object]) -> None:
        super().__init__()
        self.suggestions = list(suggestions)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"suggestions": self.suggestions}


class Browsing(Suggesting):
    """Free text, above a list to choose from. Each suggestion is a name and what that does."""

    template_name = "forms/browsing.html"


class FoldingForm(forms.Form):
    """Asks for its `usual` fields, and folds the rest away under "More"."""

    template_name = "forms/folding.html"
    usual: tuple[str, ...]
    rare_summary: str

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.usual]

    @property
    def rare_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.usual]

    @property
    def unfolded(self) -> bool:
        """A form that comes back hides no error, and nothing that was filled in."""
        return self.is_bound and any(
            field.errors or field.name in self.changed_data for field in self.rare_fields
        )


class ReasonForm(forms.Form):
    reason = TextField(label="Reason (optional)", required=False)


class PreviewForm(forms.Form):
    """For what is sweeping. It lists all that it will do, and refuses if that list has changed.

    `about` is whatever else tells this occasion from a later one that reads the same.
    """

    def __init__(self, data: QueryDict | None, preview: Iterable[str], about: object = "") -> None:
        super().__init__(data)
        self.preview = list(preview)
        self.shown = sha256(repr((about, self.preview)).encode()).hexdigest()[:16]

    def clean(self) -> None:
        if self.data.get("shown") != self.shown:
            raise forms.ValidationError("Things have changed since this was opened. Look again.")


class RecordsField(forms.MultipleChoiceField):
    """Records, ticked by key. One that has gone since the form was drawn is passed over."""

    widget = Ticks

    def to_python(self, value: Any) -> list[str]:
        return [key for key in super().to_python(value) or () if self.valid_value(key)]


class SecrecyField(forms.ChoiceField):
    """Cleans to an audience. It is no tick box, since one left out would mean everyone."""

    def __init__(self, label: str, secret: str) -> None:
        choices = [(TABLE, "The table"), (GM, secret)]
        super().__init__(label=label, choices=choices, initial=TABLE, widget=Chips)


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty POST still binds the form."""
    return request.POST if request.method == "POST" else None


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form that has no dialog in which to show its errors."""
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    return form.cleaned_data


def step_in(data: QueryDict) -> int:
    if data.get("by") not in ("1", "-1"):
        raise Refusal("A step is 1 or -1.")
    return 1 if data["by"] == "1" else -1


def stamp_in(data: QueryDict, name: str) -> int | None:
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= 18 else None


class AudienceField(forms.MultipleChoiceField):
    """The table, or any players. With nothing ticked, it is the GM and whoever is choosing."""

    def __init__(self, chooser: Seat, **kwargs: Any) -> None:
        self.always = only(chooser)
        players = chooser.campaign.seats.players().exclude(pk=chooser.pk)
        choices = [(TABLE, "The whole table"), *((each.key, each.name) for each in players)]
        super().__init__(choices=choices, required=False, widget=Ticks, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return value.split() if isinstance(value, str) else value

    def clean(self, value: Any) -> str:
        return widest(self.always, *super().clean(value))
