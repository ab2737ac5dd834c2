"""The one editor for Markdown, in forms and in boxes that save themselves."""

from django import forms


class Editor(forms.Textarea):
    template_name = "texts/editor.html"
