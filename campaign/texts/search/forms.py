from django import forms

from campaign.log.values.texts import TextField
from rules.words import fold

MOST_WORDS = 10


class SearchForm(forms.Form):
    q = TextField(
        label="Words to find",
        required=False,
        widget=forms.SearchInput(attrs={"enterkeyhint": "search", "autocomplete": "off"}),
    )

    def clean_q(self) -> list[str]:
        words = list(dict.fromkeys(fold(self.cleaned_data["q"]).split()))
        if len(words) > MOST_WORDS:
            raise forms.ValidationError(f"That is {len(words)} words; the limit is {MOST_WORDS}.")
        return words
