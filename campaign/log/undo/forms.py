from django import forms
from django.http import QueryDict

from campaign.log.undo.reversals import SEEN, Contested
from campaign.web.forms import Chips, ReasonForm


class UndoForm(ReasonForm):
    """The GM's consent. An answer to an older list of concerns leaves the form unbound."""

    def __init__(self, data: QueryDict, contested: Contested) -> None:
        current = data.get(SEEN) == contested.digest
        initial = {SEEN: contested.digest, "reason": data.get("reason", "")}
        super().__init__(data if current else None, initial=initial)
        self.outdated = SEEN in data and not current
        self.fields[SEEN] = forms.CharField(widget=forms.HiddenInput)
        for concern in contested.concerns:
            if concern.choices:
                self.fields[concern.name] = forms.ChoiceField(
                    label=concern.text,
                    choices=concern.choices,
                    widget=Chips,
                    error_messages={"required": "Choose one."},
                )
