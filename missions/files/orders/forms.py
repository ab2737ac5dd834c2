from django import forms

from campaign.log.values.texts import MessageField
from campaign.web.forms import Chips
from missions.models import Order


class MessageForm(forms.Form):
    text = MessageField(label="Message")


class OrderForm(MessageForm):
    sort = forms.ChoiceField(
        label="Send it as",
        choices=[(Order.Sort.ORDER, "An order"), (Order.Sort.LOYALTY, "Their hidden loyalty")],
        initial=Order.Sort.ORDER,
        widget=Chips,
    )
    decoys = forms.BooleanField(label="Send everyone else a decoy envelope", required=False)
