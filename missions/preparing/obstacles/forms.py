from django import forms

from campaign.log.values.texts import TextField


class LineForm(forms.Form):
    text = TextField(long=True, required=False)  # the operation says what an empty one lacks


class AskForm(forms.Form):
    agent = TextField()
    roll = TextField(long=True)
