"""The product's settings, with the floor added to its routes."""

from campaign.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.floor"
