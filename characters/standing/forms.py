from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.web.forms import Ticks
from characters.models import Character
from characters.models.parts import MOST_POINTS


class AwardForm(forms.Form):
    to = forms.MultipleChoiceField(widget=Ticks, error_messages={"required": "Tick someone."})
    amount = forms.IntegerField(label="How much", initial=1, min_value=1, max_value=MOST_POINTS)
    reason = TextField(label="What for", error_messages={"required": "Say what it is for."})

    def __init__(self, data: QueryDict | None, holders: Sequence[Character]) -> None:
        here = [each.key for each in holders if each.keeper and not each.away]
        super().__init__(data, initial={"to": here})
        to = self.fields["to"]
        assert isinstance(to, forms.ChoiceField)
        to.choices = [(each.key, each.name) for each in holders]
