from django import forms
from django.http import QueryDict

from campaign.log.values.kinds import Words
from campaign.log.values.texts import TextField
from campaign.web.amending import AmendingForm
from campaign.web.forms import ReasonForm


class RewordingForm(AmendingForm, ReasonForm):
    """For a text's dialog, which adds the field."""


class TypingForm(forms.Form):
    """What a box sends at a pause in the typing."""

    def __init__(self, data: QueryDict, kind: Words) -> None:
        super().__init__(data)
        self.fields["value"] = kind.form_field()
        self.fields["base"] = TextField(long=kind.long, required=False)

    def clean(self) -> None:
        # Either may be empty, but one that is missing must not clear the text.
        if self.fields.keys() - self.data.keys():
            raise forms.ValidationError("That came without its text, so nothing was changed.")
