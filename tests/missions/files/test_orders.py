import re
from importlib import import_module

from django.apps import apps
from django.db import connection

from campaign.log.undo import undo
from campaign.people.seats.operations import set_role
from campaign.storage.upgrades.archive_1 import reshape
from missions.demo.stage import do
from missions.files.orders.operations import DECOY, send_order
from missions.files.orders.projections import lines_of
from missions.models import Order
from tests.support.crawl import pages_of, without_times
from tests.support.table import forget_cached
from tests.support.visits import at, get, post

MOLE = "You work for NIGHTJAR."


def all_pages_of(seat):
    unlinked = {"orders": get(seat, "orders"), "search": get(seat, "search", q="nightjar")}
    return pages_of(seat) | {name: without_times(page.text) for name, page in unlinked.items()}


def test_other_players_can_detect_nothing_of_a_mole(table, pushed):
    before = all_pages_of(table.jo)
    post(table.gm, "send_order", table.tom.key, text=MOLE, sort="loyalty")
    post(table.tom, "reply_to_gm", text="Understood.")

    assert (all_pages_of(table.jo), pushed(table.jo)) == (before, "")
    for seat in (table.tom, table.gm):
        assert re.search(f"{MOLE}.*Understood", get(seat, "orders").text, re.S)


def test_a_moles_phone_looks_like_anyones_until_the_envelope_is_opened(table, pushed):
    pushed.addresses = lambda seat: [at(seat, route) for route in ("log", "home")]

    def shut():
        html = without_times(get(table.tom, "orders").text)
        return re.sub(rf"</summary>.*</details>|{table.last_entry.key}", "", html, flags=re.S)

    do(table.gm, send_order, table.tom, "Buy milk.")
    loyal = shut()
    do(table.gm, send_order, table.tom, MOLE, Order.Sort.LOYALTY)

    assert shut() == loyal
    assert re.search(r"data-arrival.*/orders/.*Sealed envelope", pushed(table.tom), re.S)
    elsewhere = "".join(get(table.tom, route).text for route in ("log", "my_sheet", "home"))
    assert not re.search("NIGHTJAR|Loyalty", elsewhere + pushed(table.tom))


def test_a_demoted_gm_loses_the_slip_of_another_players_envelope(table):
    do(table.gm, set_role, table.jo, is_gm=True)
    post(table.tom, "reply_to_gm", text="Understood.")
    assert "sends the GM a sealed envelope" in get(table.jo, "rules").text
    do(table.gm, set_role, table.jo, is_gm=False)
    assert "sealed envelope" not in get(table.jo, "rules").text


def test_after_a_change_of_role_nothing_cached_differs_from_a_fresh_page(table):
    post(table.tom, "reply_to_gm", text="Understood.")
    for is_gm in (True, False):
        pages_of(table.jo)
        do(table.gm, set_role, table.jo, is_gm=is_gm)
        warm = pages_of(table.jo)
        forget_cached()
        assert warm == pages_of(table.jo)


def test_decoys_give_every_player_the_same_card(table, pushed):
    pushed.addresses = lambda seat: [at(seat, "log")]
    do(table.gm, send_order, table.tom, MOLE, decoys=True)

    assert pushed(table.jo) == pushed(table.tom).replace(table.tom.key, table.jo.key) != ""
    assert [order.text for order in lines_of(table.jo)[0].orders] == [DECOY]


def test_the_gms_summary_passes_over_a_decoy_but_not_an_order_in_the_same_words(table):
    do(table.gm, send_order, table.jo, "Wait.")
    do(table.gm, send_order, table.tom, DECOY, decoys=True)

    latest = {line.player_key: line.latest for line in lines_of(table.gm)}
    assert (latest[table.jo.key], latest[table.tom.key]) == ("Wait.", DECOY)


def test_the_latest_loyalty_stands_until_it_is_undone(table):
    for text in (MOLE, "You have come home."):
        do(table.gm, send_order, table.tom, text, Order.Sort.LOYALTY)
    assert lines_of(table.tom)[0].loyalty == "You have come home."
    do(table.gm, undo, table.last_entry)
    assert lines_of(table.tom)[0].loyalty == MOLE


def test_the_first_releases_decoys_are_marked_in_a_database_and_in_an_archive(table):
    do(table.gm, send_order, table.tom, MOLE, decoys=True)
    Order.objects.update(sort="order")
    rows = list(Order.objects.values("sort", "text"))

    reshape({"order": rows})
    migration = import_module("missions.migrations.0003_decoys_are_a_sort")
    migration.mark_decoys(apps, connection.schema_editor())

    marked = [{"sort": "order", "text": MOLE}, {"sort": "decoy", "text": DECOY}]
    assert rows == list(Order.objects.values("sort", "text")) == marked
