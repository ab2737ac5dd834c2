from django import forms
from django.http import QueryDict

from campaign.log.values.edits import history
from campaign.log.values.texts import TextField
from campaign.models import Campaign
from campaign.reading.audiences import GM
from campaign.web.forms import Chips, PreviewForm, Ticks
from characters.figures import cast, in_action
from characters.team import why_left_out
from missions.files.people.sheets import without_bystanders
from missions.running.fights.operations import fallen
from missions.running.fights.order import Slot, grouped


class StartForm(forms.Form):
    where = TextField(label="Where (optional)", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        ready = (c for c in cast(campaign) if c.in_play and not c.half_made)
        slots = sorted(grouped(ready), key=lambda slot: not slot.leader.agent)
        self.slots = {slot.leader.key: slot for slot in slots}
        self.fields["fighters"] = forms.MultipleChoiceField(
            label="Who fights",
            choices=[(key, _label(slot)) for key, slot in self.slots.items()],
            initial=[slot.leader.key for slot in _likely(campaign, slots)],
            widget=Ticks,
            error_messages={"required": "Tick someone."},
        )
        self.order_fields(["fighters"])

    def clean_fighters(self) -> list[str]:
        """A group is ticked by its leader's key."""
        slots = (self.slots[key] for key in self.cleaned_data["fighters"])
        return [each.key for slot in slots for each in slot.members]


class EndForm(PreviewForm):
    clear = forms.ChoiceField(
        label="Clear away",
        choices=[
            ("fallen", "The fallen opponents"),
            ("all", "Every opponent in it"),
            ("", "Nobody"),
        ],
        initial="fallen",
        required=False,
        widget=Chips,
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        opponents = [each for each in cast(campaign) if each.turn and not each.agent]
        sides = {
            "Fallen": [each.name for each in opponents if fallen(each)],
            "Captured": [each.name for each in opponents if not (fallen(each) or in_action(each))],
            "Still standing": [each.name for each in opponents if in_action(each)],
        }
        # A fight has no record of its own, so it is known by the change that began it.
        began = history(campaign.state, "round").filter(before__isnull=True).first()
        preview = (f"{label}: {', '.join(names)}" for label, names in sides.items() if names)
        super().__init__(data, preview, began and began.pk)


def _label(slot: Slot) -> str:
    standing = sum(map(in_action, slot.members)) or len(slot.members)
    number = f" × {standing}" if slot.leader.group else ""
    note = why_left_out(slot.leader) or ("hidden" if slot.audience == GM else "")
    return slot.name + number + (note and f" ({note})")


def _likely(campaign: Campaign, slots: list[Slot]) -> list[Slot]:
    """The agents who are here and able, and the opponents on show or else the hidden ones."""
    fighters = without_bystanders(campaign, (slot.leader for slot in slots))
    able = [slot for slot in slots if slot.leader in fighters and not why_left_out(slot.leader)]
    on_show = any(not slot.leader.agent and slot.audience != GM for slot in able)
    return [slot for slot in able if not (on_show and slot.audience == GM)]
