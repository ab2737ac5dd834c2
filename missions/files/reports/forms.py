from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from campaign.log.values.texts import MarkdownField, TextField
from campaign.models import Record, Seat
from campaign.texts.hidden import MARK, has_open_bar
from campaign.texts.pictures.forms import PicturesField
from campaign.web.amending import AmendingForm
from campaign.web.forms import AudienceField, FoldingForm, Ticks
from missions.files.dossiers.forms import DossierField
from missions.models.reports import GRADES, Report

CLEARED = "Who can read the marked passages"


class ReportForm(forms.Form):
    COLUMNS = ("title", "text", "about", "source", "grade", "false")

    title = TextField()
    text = MarkdownField(
        label="Report", help_text="Put ||double bars|| round a passage to black it out."
    )
    source = TextField(required=False)
    grade = forms.ChoiceField(label="Reliability", choices=GRADES, initial="C")
    false = forms.BooleanField(label="It is false (only you see this)", required=False)
    picture = PicturesField(label="Pictures or PDFs", required=False)

    def __init__(self, seat: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["about"] = DossierField(seat, label="Subject (a dossier)", required=False)
        self.order_fields(self.COLUMNS)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].strip()
        if has_open_bar(text):
            raise forms.ValidationError(f"A passage opens with {MARK} and is never closed.")
        return text


class FilingForm(ReportForm, FoldingForm):
    usual = ("title", "text", "to")
    rare_summary = "picture, subject, source, truth"

    def __init__(self, seat: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(seat, *args, **kwargs)
        self.fields["to"] = AudienceField(seat, label="Give it to")
        self.fields["cleared"] = AudienceField(seat, label=CLEARED)
        self.order_fields(["title", "text", "to", "cleared", "false"])


class AmendForm(ReportForm, AmendingForm):
    def __init__(self, seat: Seat, report: Report, *args: Any) -> None:
        super().__init__(seat, *args, initial={c: getattr(report, c) for c in self.COLUMNS})
        if hasattr(report, "clue"):
            self.fields["title"].required = False
            self.fields["title"].help_text = "Left empty, it follows the first words."

    def amendments(self) -> dict[str, Any]:
        return {
            column: value.key if isinstance(value, Record) else value
            for column, value in self.cleaned_data.items()
            if column in self.COLUMNS and column in self.changed_data
        }


class GivingForm(forms.Form):
    """Every player is offered, since leaving one out would say who has the report."""

    def __init__(self, data: QueryDict | None, seat: Seat, report: Report) -> None:
        super().__init__(data)
        self.fields["to"] = AudienceField(seat, label="Give it to")
        if seat.is_gm and report.marked_passages():
            self.fields["cleared"] = AudienceField(seat, label=CLEARED)


class BlackOutForm(AmendingForm):
    """A row of readers for each passage."""

    def __init__(self, data: QueryDict | None, report: Report) -> None:
        super().__init__(data)
        readers = Seat.objects.filter(pk__in=[copy.reader_id for copy in report.held])
        self.readers = list(readers.players())
        cleared = {each.key: report.cleared_for(each) for each in self.readers}
        for key, passage in report.passages_of("text").items():
            self.fields[key] = forms.MultipleChoiceField(
                label=f"“{Truncator(passage.words).chars(100)}”",
                choices=[(each.key, each.name) for each in self.readers],
                initial=[reader for reader, keys in cleared.items() if key in keys],
                required=False,
                widget=Ticks,
            )

    def clearances(self) -> dict[Seat, set[str]]:
        return {
            reader: {key for key, chosen in self.cleaned_data.items() if reader.key in chosen}
            for reader in self.readers
        }
