"""House rules: the numbers and tables that a printed game leaves out, shipped as data."""

import tomllib
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PointPrices(Table):
    insight: int = 1
    deceit: int = 1


class House(Table):
    """What every game's house rules hold. Each game adds its own."""

    point_prices: PointPrices = PointPrices()


def read_tables(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))
