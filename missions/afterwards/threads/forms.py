from django import forms

from campaign.log.values.texts import TextField
from campaign.reading.audiences import GM, TABLE


class ShowingForm(forms.Form):
    """With no choice made, a GM's thread is kept from the table."""

    to = forms.ChoiceField(choices=[(GM, GM), (TABLE, TABLE)], required=False)


class QuestionForm(ShowingForm):
    question = TextField(error_messages={"required": "Write the question first."})


class ClosingForm(forms.Form):
    answer = TextField(label="The answer (optional)", long=True, required=False)
