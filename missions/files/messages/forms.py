from django import forms

from campaign.log.values.texts import MessageField


class MessageForm(forms.Form):
    text = MessageField(label="Message", rows=2)


class GmMessageForm(MessageForm):
    decoys = forms.BooleanField(label="Give everyone else a decoy", required=False)
    loyalty = forms.BooleanField(label="Make this their hidden loyalty", required=False)
