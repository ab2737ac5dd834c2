from collections.abc import Iterable, Sequence

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.web.forms import Browsing, Chips
from characters.gear.operations import MOST_AT_ONCE
from characters.models import Character
from characters.models.parts import MOST_PENALTY
from rules.catalogue import did_you_mean, near_matches, what_it_does
from rules.figures import Event, Gear


class ItemForm(forms.Form):
    name = TextField()
    number = forms.IntegerField(
        label="How many", initial=1, min_value=1, max_value=MOST_AT_ONCE, required=False
    )
    description = TextField(label="Description (optional)", long=True, required=False)

    def __init__(self, data: QueryDict | None, catalogue: Sequence[Gear], *, by_gm: bool) -> None:
        super().__init__(data)
        self.catalogue = catalogue
        self.offers: list[tuple[str, str]] = []  # what a near name may have meant
        self.fields["name"] = TextField(
            label="Item",
            help_text="Pick from the catalogue, or write anything." if catalogue else "",
            widget=Browsing(map(_offer, catalogue)),
        )
        if by_gm:
            self.fields["gm_note"] = TextField(label="GM-only note", long=True, required=False)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        near = near_matches(self.catalogue, name)
        if not near or "as_written" in self.data:
            return name
        if meant := next((gear for gear in near if gear.name == self.data.get("meant")), None):
            return meant.name
        self.offers = [_offer(gear) for gear in near]
        raise forms.ValidationError(did_you_mean(near))

    def clean_number(self) -> int:
        return self.cleaned_data["number"] or 1


def _offer(gear: Gear) -> tuple[str, str]:
    return gear.name, what_it_does(gear)


class StackForm(forms.Form):
    """Its buttons are a receiver (`to`) or something else to `do`."""

    number = forms.IntegerField(label="How many", initial=1, min_value=1, required=False)
    do = forms.ChoiceField(choices=[("use", "Use up"), ("add", "Add")], required=False)

    def __init__(self, data: QueryDict | None, receivers: Iterable[Character]) -> None:
        super().__init__(data)
        by_key = {each.key: each for each in receivers}
        choices = [(key, each.name) for key, each in by_key.items()]
        self.fields["to"] = forms.TypedChoiceField(
            choices=choices, coerce=by_key.get, required=not self.data.get("do")
        )

    def clean_number(self) -> int:
        return self.cleaned_data["number"] or 1


class ConditionForm(forms.Form):
    label = TextField(label="Condition", help_text="In your own words, such as Handcuffed.")
    penalty = forms.IntegerField(
        label="Penalty (optional)", required=False, min_value=0, max_value=MOST_PENALTY
    )
    until = forms.ChoiceField(
        label="Lasts until",
        choices=[
            ("", "It is ended"),
            (Event.TURN_END, "Their turn ends"),
            (Event.FIGHT_END, "The fight ends"),
            (Event.MISSION_END, "The mission ends"),
        ],
        initial="",
        required=False,
        widget=Chips,
    )

    def __init__(self, data: QueryDict | None, penalty_means: str) -> None:
        super().__init__(data)
        self.fields["penalty"].help_text = f"{penalty_means}."
