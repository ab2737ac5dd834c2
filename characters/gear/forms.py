from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from campaign.values.kinds import TextField
from campaign.web.forms import Chips, Suggesting
from characters.models import Character
from rules.figures import Gear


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
        self.receivers = {each.key: each for each in receivers}
        choices = [(key, each.name) for key, each in self.receivers.items()]
        self.fields["to"] = forms.ChoiceField(choices=choices, widget=Chips)


class ConditionForm(forms.Form):
    label = TextField(label="Condition", help_text="A reminder for the table, such as Handcuffed.")
