from django import forms
from django.http import QueryDict

from campaign.log.values.edits import history
from campaign.log.values.texts import TextField
from campaign.models import Campaign
from campaign.reading.audiences import GM
from campaign.web.forms import Chips, PreviewForm, Ticks
from characters.models import Character
from missions.running.fights.order import Slot, grouped


class StartForm(forms.Form):
    where = TextField(label="Where (optional)", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        ready = (c for c in Character.on_stage(campaign.pk) if c.in_play and not c.half_made)
        slots = sorted(grouped(ready), key=lambda slot: not slot.leader.agent)
        self.slots = {slot.leader.key: slot for slot in slots}
        self.fields["fighters"] = forms.MultipleChoiceField(
            label="Who fights",
            choices=[(key, _label(slot)) for key, slot in self.slots.items()],
            initial=[slot.leader.key for slot in _likely(slots, campaign)],
            widget=Ticks,
            error_messages={"required": "Tick someone."},
        )
        self.order_fields(["fighters"])

    def fighters(self) -> list[str]:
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
        opponents = Character.on_stage(campaign.pk).filter(agent=False).exclude(turn="")
        sides = {
            label: ", ".join(each.name for each in opponents if each.in_play == in_play)
            for label, in_play in (("Fallen", False), ("Still standing", True))
        }
        # A fight has no record of its own, so it is known by the change that began it.
        began = history(campaign.state, "round").filter(before__isnull=True).first()
        preview = (f"{label}: {names}" for label, names in sides.items() if names)
        super().__init__(data, preview, began and began.pk)


def _label(slot: Slot) -> str:
    number = f" × {len(slot.members)}" if slot.leader.group else ""
    return slot.name + number + (" (hidden)" if slot.audience == GM else "")


def _likely(slots: list[Slot], campaign: Campaign) -> list[Slot]:
    """The agents whose players are here, and the opponents on show or else the hidden ones."""
    session = campaign.state.open_session
    absent = [
        slot
        for slot in slots
        if session and (seat := slot.leader.keeper) and seat.key not in session.present
    ]
    on_show = any(not slot.leader.agent and slot.audience != GM for slot in slots)
    return [s for s in slots if s not in absent and not (on_show and s.audience == GM)]
