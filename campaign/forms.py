from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.web.forms import Chips
from rules.registry import GAMES
from rules.words import fold


class CampaignForm(forms.Form):
    name = TextField(label="Campaign name")
    game = forms.ChoiceField(
        choices=[(key, game.title) for key, game in GAMES.items()],
        initial=next(iter(GAMES)),
        widget=Chips,
    )


class DeleteForm(forms.Form):
    name = TextField(
        label="Type the campaign’s name to delete it for good",
        widget=forms.TextInput(attrs={"data-no-draft": True}),
    )

    def __init__(self, data: QueryDict | None, campaign_name: str) -> None:
        super().__init__(data)
        self.campaign_name = campaign_name

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.campaign_name):
            raise forms.ValidationError(f"This campaign is called “{self.campaign_name}”.")
