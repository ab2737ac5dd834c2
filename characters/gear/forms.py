from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.web.forms import Chips, Suggesting
from characters.models import Character
from characters.models.parts import MOST_PENALTY
from rules.figures import Event, Gear


class ItemForm(forms.Form):
    name = TextField()
    description = TextField(label="Description (optional)", long=True, required=False)

    def __init__(self, data: QueryDict | None, catalogue: Iterable[Gear], *, by_gm: bool) -> None:
        super().__init__(data)
        self.fields["name"] = TextField(
            label="Item",
            help_text="Pick from the catalogue, or write anything.",
            widget=Suggesting(tuple(gear.name for gear in catalogue)),
        )
        if by_gm:
            self.fields["gm_note"] = TextField(label="GM-only note", long=True, required=False)


class HandOverForm(forms.Form):
    def __init__(self, data: QueryDict | None, receivers: Iterable[Character]) -> None:
        super().__init__(data)
        by_key = {each.key: each for each in receivers}
        choices = [(key, each.name) for key, each in by_key.items()]
        self.fields["to"] = forms.TypedChoiceField(choices=choices, coerce=by_key.get, widget=Chips)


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
