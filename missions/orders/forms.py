from django import forms

from campaign.values.kinds import TextField
from campaign.web.forms import Chips
from missions.models import Order


class MessageForm(forms.Form):
    text = TextField(label="Message", long=True)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].strip()
        if not text:
            raise forms.ValidationError("Write something first.")
        return text


class OrderForm(MessageForm):
    sort = forms.ChoiceField(
        label="Send it as",
        choices=[(Order.Sort.ORDER, "An order"), (Order.Sort.LOYALTY, "Their hidden loyalty")],
        initial=Order.Sort.ORDER,
        widget=Chips,
    )
    decoys = forms.BooleanField(label="Send everyone else a decoy envelope", required=False)
