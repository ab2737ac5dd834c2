from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.models import Seat
from missions.models import Mission


class LinesForm(forms.Form):
    """One line that was typed, or several that were pasted."""

    name = TextField(long=True, required=False)


class MoveForm(forms.Form):
    """The key of the scene to go before, or of the one to go after."""

    before = forms.CharField(required=False)
    after = forms.CharField(required=False)


class CopyForm(forms.Form):
    def __init__(self, seat: Seat, data: QueryDict | None, own: Mission) -> None:
        super().__init__(data)
        open_ones = Mission.objects.visible_to(seat).filter(ended=None).exclude(pk=own.pk)
        missions = {each.key: each for each in (own, *open_ones)}
        choices = [(key, each.name) for key, each in missions.items()]
        self.fields["mission"] = forms.TypedChoiceField(
            label="Into", choices=choices, coerce=missions.__getitem__
        )
