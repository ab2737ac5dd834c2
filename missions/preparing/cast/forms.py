from django import forms

from campaign.log.values.texts import TextField
from missions.models import Dossier


class FilingForm(forms.Form):
    name = TextField()
    sort = forms.ChoiceField(choices=Dossier.Sort)
