"""Forms that edit what is already there, without undoing what someone did while they were open."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.log.values.merging import merge
from campaign.log.values.texts import TextField

Sent = list[str]  # a field's value as a browser sends it; an empty one is no strings at all


class AmendingForm(forms.Form):
    """Its page sends back, as `shown`, the values that it was drawn with.

    `initial` must be the values as they are now. A field that was left alone, or left out, keeps
    that value. If both sides changed one, a long text is merged and anything else is asked again.
    """

    @property
    def shown(self) -> str:
        return json.dumps({field.name: _as_sent(field.initial, field) for field in self._amended()})

    def full_clean(self) -> None:
        clashes = self._catch_up() if self.is_bound else {}
        super().full_clean()
        for name, now in clashes.items():
            self.add_error(name, f"Someone else changed this to “{now}”. Save again to replace it.")

    def _catch_up(self) -> dict[str, str]:
        """Makes the data what it would be had the form been drawn just now. Returns the clashes."""
        assert isinstance(self.data, QueryDict)
        data, shown, clashes = self.data.copy(), _read(self.data.get("shown", "")), {}
        for field in self._amended():
            now, mine = _as_sent(field.initial, field), _as_sent(field.data, field)
            base = _as_sent(shown.get(field.name, now), field)
            omitted = field.field.widget.value_omitted_from_data(data, self.files, field.name)
            not_drawn = bool(shown) and field.name not in shown  # so its boxes were not unticked
            if omitted or not_drawn or mine == base:
                data.setlist(field.name, now)
            elif now not in (base, mine):
                long = isinstance(field.field, TextField) and field.field.long
                merged = merge("".join(base), "".join(mine), "".join(now)) if long else None
                if merged and merged.clean:
                    data[field.name] = merged.text
                else:
                    labels = {str(key): name for key, name in getattr(field.field, "choices", ())}
                    clashes[field.name] = ", ".join(str(labels.get(each, each)) for each in now)
        self.data = data
        return clashes

    def _amended(self) -> Iterator[forms.BoundField]:
        return (f for f in self if not (f.field.disabled or isinstance(f.field, forms.FileField)))


def _as_sent(value: Any, field: forms.BoundField) -> Sent:
    value = field.field.prepare_value(value)
    values = value if isinstance(value, list | tuple) else [value]
    filled = (str(each) for each in values if each not in (None, "") and each is not False)
    return sorted(each.replace("\r\n", "\n") for each in filled)


def _read(shown: str) -> dict[str, Any]:
    try:
        return dict(json.loads(shown))
    except (ValueError, TypeError, RecursionError):
        return {}
