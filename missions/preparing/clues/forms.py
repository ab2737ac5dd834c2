from typing import Any

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import MarkdownField, TextField
from campaign.texts.pictures.forms import PicturesField
from campaign.web.amending import AmendingForm
from campaign.web.forms import Suggesting
from missions.models import Clue


class ClueForm(AmendingForm):
    text = MarkdownField(
        label="What they find",
        required=True,
        help_text="Put ||double bars|| round a passage to black it out.",
    )
    target = TextField(
        label="Points to", required=False, help_text="A scene, or a conclusion old or new."
    )
    scene = forms.ChoiceField(label="Found in", required=False)
    false = forms.BooleanField(label="It is false (only you see this)", required=False)
    picture = PicturesField(label="Handout: pictures or PDFs", required=False)

    def __init__(self, clue: Clue, data: QueryDict | None = None, files: Any = None) -> None:
        initial = {
            "text": clue.report.text,
            "target": clue.target.name if clue.target else "",
            "scene": clue.scene.key if clue.scene else "",
            "false": clue.report.false,
        }
        super().__init__(data, files, initial=initial)
        scenes = list(clue.mission.scenes.filter(archived=False).values_list("key", "name"))
        conclusions = clue.mission.conclusions.filter(archived=False).values_list("name", flat=True)
        self.fields["target"].widget = Suggesting([*(name for _, name in scenes), *conclusions])
        found_in = self.fields["scene"]
        assert isinstance(found_in, forms.ChoiceField)
        found_in.choices = [*scenes, ("", "Any scene")]

    def amendments(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "picture"}


class ConclusionForm(AmendingForm):
    name = TextField(label="Conclusion")
