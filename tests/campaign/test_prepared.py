"""`prepared` leans on Django's internals, so these say what a new Django must keep doing."""

from campaign.models import Seat
from campaign.prepared import prepared, rows


def test_it_finds_what_the_orm_finds_for_each_set_of_values(table):
    for filters in (
        {"name": "Jo"},
        {"name": "Tom"},
        {"name__in": ["Tom", "Jo"], "is_gm": False},
        {"name__in": ["GM", "%s'"], "is_gm": True},
        {"pk__in": []},
        {"campaign": table.campaign.pk, "name__contains": "o"},
        {"campaign": table.campaign.pk, "name__contains": "%"},
    ):
        assert rows(model=Seat, **filters) == list(Seat.objects.filter(**filters)), filters


def test_it_builds_once_and_keeps_its_joins(table, django_assert_num_queries):
    built = []

    @prepared
    def seat_named(name):
        built.append(name)
        return Seat.objects.filter(name=name).select_related("campaign__house")

    with django_assert_num_queries(2):
        (jo,), (tom,) = seat_named(name="Jo"), seat_named(name="Tom")
        assert (jo, tom, tom.campaign.house.tables) == (table.jo, table.tom, {"version": 1})
    assert len(built) == 1
