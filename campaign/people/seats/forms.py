from django import forms

from campaign.log.values.texts import TextField
from campaign.web.forms import Chips


class JoinForm(forms.Form):
    name = TextField(
        label="Your name",
        widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "nickname"}),
    )


class SeatForm(forms.Form):
    name = TextField(label="Name", widget=forms.TextInput(attrs={"autofocus": True}))
    role = forms.ChoiceField(
        choices=[("player", "Player"), ("gm", "Co-GM")], initial="player", widget=Chips
    )


class SeatChangeForm(forms.Form):
    change = forms.ChoiceField(choices=[(each, each) for each in ("promote", "demote", "remove")])
