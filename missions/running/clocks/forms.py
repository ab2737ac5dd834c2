from typing import Any

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.log.values.texts import MarkdownField, TextField
from campaign.reading.audiences import GM, TABLE
from campaign.web.amending import AmendingForm
from campaign.web.forms import Chips, SecrecyField
from missions.current import current_mission
from missions.models import Clock

CAMPAIGN = "campaign"


class LineForm(forms.Form):
    line = TextField(long=True, required=False)
    to = forms.ChoiceField(choices=[(GM, GM), (TABLE, TABLE)], required=False)


class ClockForm(AmendingForm):
    audience = SecrecyField("Who sees it", "GM only")
    name = TextField()
    segments = forms.TypedChoiceField(
        choices=[(each, each) for each in range(limits.FEWEST_SEGMENTS, limits.SEGMENTS + 1)],
        coerce=int,
        widget=Chips,
    )
    note = MarkdownField(label="When it fills", help_text="Only you ever see this.")

    def __init__(self, data: QueryDict | None, clock: Clock) -> None:
        audience, owner = TABLE if clock.shown else GM, clock.read("mission") or CAMPAIGN
        super().__init__(data, initial=vars(clock) | {"audience": audience, "owner": owner})
        if not clock.in_play:
            self.fields["audience"].help_text = "The table sees it only while its mission runs."
        if mission := clock.mission or current_mission(clock.campaign):
            self.fields["owner"] = forms.ChoiceField(
                label="It belongs to",
                choices=[(mission.key, mission.name), (CAMPAIGN, "The campaign")],
                widget=Chips,
            )

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        values["shown"] = values.pop("audience") == TABLE
        if owner := values.pop("owner", ""):
            values["mission"] = None if owner == CAMPAIGN else owner
        return values
