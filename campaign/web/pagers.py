"""Pages of a list. A template gets a `Pager`, since Django's `Page` leads back to the query."""

from dataclasses import dataclass
from typing import TypeVar

from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import QueryDict

T = TypeVar("T")


@dataclass(frozen=True)
class Pager:
    first: int
    last: int
    count: int
    previous: str  # a query string, or "" at the end of the list
    next: str


def paginate(
    query: QueryDict, name: str, items: "list[T] | QuerySet[Model, T]", size: int
) -> tuple[list[T], Pager]:
    """The page whose number the query gives under `name`."""
    paginator = Paginator(items, size)
    page = paginator.get_page(query.get(name))

    def turn_to(number: int) -> str:
        turned = query.copy()
        turned[name] = str(number)
        return f"?{turned.urlencode()}" if number in paginator.page_range else ""

    before, after = turn_to(page.number - 1), turn_to(page.number + 1)
    return list(page), Pager(page.start_index(), page.end_index(), paginator.count, before, after)
