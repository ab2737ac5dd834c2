from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.models import Campaign
from campaign.web.amending import AmendingForm
from campaign.web.forms import Chips, Ticks
from characters.models import Character
from missions.current import deployed
from missions.models import BriefingStyle, Mission
from missions.preparing.briefings.circumstances import leader_of
from missions.writer.people import Person
from missions.writer.tone import TONES, subjects


class StyleForm(AmendingForm):
    tone = forms.ChoiceField(label="Tone", choices=list(TONES.items()), widget=Chips)
    struck = forms.MultipleChoiceField(
        label="Leave out", choices=lambda: subjects().items(), required=False, widget=Ticks
    )

    def __init__(self, data: QueryDict | None, style: BriefingStyle) -> None:
        super().__init__(data, initial={"tone": style.tone, "struck": style.struck})


class TeamForm(AmendingForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign, mission: Mission) -> None:
        super().__init__(data)
        team = deployed(campaign, mission)
        leader = leader_of(mission, team)
        agents = Character.on_stage(campaign.pk).filter(agent=True, half_made=False)
        choices = [(each.key, each.name) for each in agents if each.in_play or each in team]
        self.fields["team"] = forms.MultipleChoiceField(
            label="Who goes",
            choices=choices,
            initial=[each.key for each in team],
            widget=Ticks,
            error_messages={"required": "Send at least one agent."},
        )
        self.fields["leader"] = forms.ChoiceField(
            label="Who leads", choices=choices, initial=leader and leader.key, widget=Chips
        )


class PersonForm(AmendingForm):
    name = TextField()
    he = forms.ChoiceField(label="Pronoun", choices={"he": "He", "she": "She"}, widget=Chips)
    want = TextField(label="Wants", required=False, help_text="If empty, the plot decides.")
    manner = TextField(label="Manner", required=False)

    def __init__(self, data: QueryDict | None, person: Person) -> None:
        super().__init__(data, initial=dict(person) | {"name": person.full})
