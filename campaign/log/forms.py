from django import forms
from django.http import QueryDict

from campaign.log.values.texts import MessageField, TextField
from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE, only
from campaign.reading.cache import cached
from campaign.web.forms import SecrecyField


class NoteForm(forms.Form):
    text = MessageField()

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        self._seat = seat
        self.fields["to"] = forms.ChoiceField(
            choices=note_audiences(seat), error_messages={"required": "Say who sees the note."}
        )

    def clean_to(self) -> str:
        to: str = self.cleaned_data["to"]
        return only(self._seat) if to == GM else to


def note_audiences(seat: Seat) -> list[tuple[str, str]]:
    if not seat.is_gm:
        return [(TABLE, "Table"), (GM, "To the GM")]
    campaign = seat.campaign
    players = cached(("players", campaign.version_of()), lambda: list(campaign.seats.players()))
    return [(TABLE, "Table"), (GM, "GM only"), *((each.key, each.name) for each in players)]


class DiceForm(forms.Form):
    dice = TextField(
        label="Dice", initial="1d6", widget=forms.TextInput(attrs={"autocapitalize": "none"})
    )
    need = forms.IntegerField(
        label="Total needed (optional)", required=False, min_value=-9999, max_value=99999
    )
    faces = forms.CharField(label="Real dice? Type the faces", required=False, max_length=1000)
    audience = SecrecyField("Who sees it", "Secret")
