"""The one editor for Markdown, in forms and in boxes that save themselves."""

from django import forms


class Editor(forms.Textarea):
    template_name = "texts/editor.html"

    def __init__(self, rows: int = 3) -> None:
        super().__init__({"rows": rows})
