from django import forms
from django.http import QueryDict

from campaign.models import Campaign, GameSession
from campaign.values.texts import TextField
from campaign.web.forms import Ticks


class PresentForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, campaign: Campaign, session: GameSession | None = None
    ) -> None:
        super().__init__(data)
        players = campaign.seats.players()
        self.fields["present"] = forms.MultipleChoiceField(
            label="Who is here",
            choices=[(seat.key, seat.name) for seat in players],
            initial=session.present.split() if session else [seat.key for seat in players],
            required=False,
            widget=Ticks,
        )


class EndForm(PresentForm):
    note = TextField(label="Where we stopped", long=True, required=False)
