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

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.key])

    @cached_property
    def game(self) -> Game[Any]:
        return _game(self.game_key, json.dumps(self.house.changed))


# What every page reads of a seat's campaign, for `select_related`.
SURROUNDINGS = ("campaign__scene__session", "campaign__house")


@lru_cache(maxsize=256)
def _game(key: str, tables: str) -> Game[Any]:
    return GAMES[key].with_tables(json.loads(tables))
