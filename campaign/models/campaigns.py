import json
from functools import cached_property, lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.keys import KEY_LENGTH, new_key
from rules.game import Game
from rules.registry import GAMES


class Campaign(models.Model):
    """Its row is also the lock that every write to it takes."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    name = models.CharField(max_length=limits.NAME)
    game_key = models.CharField(max_length=40)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="campaigns"
    )
    demo = models.BooleanField(default=False)
    # The latest stamp given out, so that stamps rise even if the clock is set back.
    stamp = models.BigIntegerField(default=0)
    editions = models.JSONField(default=dict)  # the stamp of the last write to each model

    changing = False  # a write has changed something through this instance, and may yet fail

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.key])

    def edition(self, *of: type[models.Model]) -> tuple[object, ...]:
        """Differs after any write that touches one of these."""
        return (self.key, *(self.editions.get(each._meta.model_name) for each in of))

    @cached_property
    def game(self) -> Game[Any]:
        return game_with(self.game_key, json.dumps(self.house.changed))


# What every page reads of a campaign, for `select_related`.
SURROUNDINGS = ("scene__session", "house")


@lru_cache(maxsize=256)
def game_with(key: str, tables: str) -> Game[Any]:
    """`tables` is the JSON of the house tables that were changed."""
    return GAMES[key].with_tables(json.loads(tables))
