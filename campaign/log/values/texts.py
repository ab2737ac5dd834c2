"""What any text that people type must keep to."""

from typing import Any

from django import forms

from campaign import limits
from campaign.texts.editor import Editor
from rules.refusal import Refusal


class TextField(forms.CharField):
    """A name or a long text. A long text keeps its spaces, since it is saved while being typed."""

    def __init__(self, *, long: bool = False, **kwargs: Any) -> None:
        self.long = long
        if long:
            kwargs.setdefault("widget", forms.Textarea(attrs={"rows": 3}))
        super().__init__(max_length=limits.NOTE if long else limits.NAME, strip=False, **kwargs)
        # With maxlength, a browser would silently cut pasted text short.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text.replace("\r\n", "\n") if self.long else " ".join(text.split())


def check_text(text: str, limit: int, field: str = "") -> None:
    """Checked here because SQLite accepts texts that Postgres refuses."""
    if "\0" in text:
        raise Refusal("Text cannot hold a NUL character.", field)
    if len(text) > limit:
        raise Refusal(f"That is {len(text):,} characters; the limit is {limit:,}.", field)


class MarkdownField(TextField):
    def __init__(self, *, rows: int = 3, required: bool = False, **kwargs: Any) -> None:
        super().__init__(long=True, required=required, widget=Editor({"rows": rows}), **kwargs)


class MessageField(MarkdownField):
    """A text that is sent whole, and so must say something."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=True, **kwargs)
        self.widget.attrs["data-sent-whole"] = True  # a secret in it could never be revealed

    def clean(self, value: Any) -> str:
        if text := str(super().clean(value)).strip():
            return text
        raise forms.ValidationError("Write something first.")
