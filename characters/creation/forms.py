from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.web.forms import Chips, Suggesting
from rules.sheets import Speciality, Template

MOST_AT_ONCE = 10


class AgentForm(forms.Form):
    name = TextField(label="Agent’s name")

    def __init__(self, data: QueryDict | None, template: Template, name: str) -> None:
        super().__init__(data, initial={"name": name})
        self.blanks = [f"blank_{place}" for place in range(len(template.blanks))]
        for field, blank in zip(self.blanks, template.blanks, strict=True):
            self.fields[field] = TextField(
                label=blank.skill,
                initial=blank.suggestions[0],
                widget=Suggesting(blank.suggestions),
            )

    def specialities(self) -> list[str]:
        return [self.cleaned_data[field] for field in self.blanks]


class SpecialityForm(forms.Form):
    def __init__(self, data: QueryDict | None, speciality: Speciality) -> None:
        super().__init__(data)
        widget = Suggesting(speciality.suggestions)
        self.fields["text"] = TextField(label=speciality.prompt, widget=widget)


class OpponentsForm(forms.Form):
    numbers = (1, 2, 3, 4, 5, 6, 8, MOST_AT_ONCE)

    kind = forms.ChoiceField()
    name = TextField(
        label="Name (optional)",
        required=False,
        help_text="One with a name has its own turn. Several share the name, and a turn.",
    )
    show = forms.BooleanField(label="Show to the table now", required=False)
    number = forms.IntegerField(min_value=1, max_value=MOST_AT_ONCE, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, stock: Sequence[Template]) -> None:
        super().__init__(data)
        self.fields["kind"] = forms.ChoiceField(
            label="Kind (house rule)",
            choices=[(each.name, each.name) for each in stock],
            initial=stock[0].name,
            widget=Chips,
        )
