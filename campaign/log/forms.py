from django import forms
from django.http import QueryDict

from campaign.log.values.texts import MessageField, TextField
from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE
from campaign.web.forms import SecrecyField


class NoteForm(forms.Form):
    text = MessageField()

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        self.fields["to"] = forms.ChoiceField(
            choices=[(each, each) for each in ((TABLE, GM) if seat.is_gm else (TABLE,))],
            error_messages={
                "required": "Say who sees the note.",
                "invalid_choice": "A note cannot go there. To write in private, send a message.",
            },
        )


class DiceForm(forms.Form):
    dice = TextField(
        label="Dice", initial="1d6", widget=forms.TextInput(attrs={"autocapitalize": "none"})
    )
    need = forms.IntegerField(
        label="Total needed (optional)", required=False, min_value=-9999, max_value=99999
    )
    faces = forms.CharField(label="Real dice? Type the faces", required=False, max_length=1000)
    audience = SecrecyField("Who sees it", "Secret")
