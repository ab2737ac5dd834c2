from django.db import models

from campaign import limits
from campaign.log.values.kinds import Counter, Kind, Words
from campaign.models import Record
from campaign.models.records import split_path
from characters.models import Character
from missions.models.missions import Mission
from missions.models.scenes import Scene
from rules.planner.clock import Clock, WarPhase


class Plan(Record):
    """What the planner keeps for one mission."""

    type_name = "plan"
    subject = "Planner:"
    always_secret = True
    cumulative = ("clock",)

    mission = models.OneToOneField(Mission, models.CASCADE, related_name="plan")
    phase = models.CharField(max_length=20, default=WarPhase.PRIMARY.value)
    team = models.JSONField(default=dict)  # each agent's Combat Value as counted, by key
    enemy = models.CharField(max_length=limits.NAME, blank=True)  # blank: rolled for
    fortifications = models.TextField(blank=True)
    clock = models.JSONField(default=dict)  # the fields of a `rules.planner.clock.Clock`

    @property
    def now(self) -> Clock:
        return Clock(**self.clock)

    @property
    def team_value(self) -> int:
        return sum(self.team.values())

    def kind_of(self, path: str) -> Kind | None:
        match split_path(path):
            case ["team", key] if key.isalnum():
                agents = Character.objects.filter(campaign_id=self.campaign_id, agent=True)
                agent = agents.filter(key=key).first()
                return Counter(f"Combat Value of {agent.name}", high=999) if agent else None
        return None


class Force(Record):
    """Opponents that the GM has planned, and who are not yet at the table."""

    type_name = "force"
    always_secret = True
    removable = True
    removal_told = "Removed"

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="forces")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="forces")
    title = models.CharField(max_length=limits.NAME)
    troops = models.JSONField(default=dict)  # how many of each stock opponent, by its name
    wanted = models.PositiveIntegerField(null=True)  # the Combat Value that the odds called for
    hour = models.PositiveIntegerField(null=True)  # when the clock brought it
    sent = models.BooleanField(default=False)  # it has been put into a fight

    @property
    def subject(self) -> str:
        return self.title

    def kind_of(self, path: str) -> Kind | None:
        match split_path(path):
            case ["title"]:
                return Words("Name", required=True)
            case ["troops", name]:
                stock = (each.name for each in self.campaign.game.opponents())
                return Counter(name) if name in self.troops or name in stock else None
        return None
