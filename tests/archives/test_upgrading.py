"""What the first release wrote, wrong undos and all, opens whole and can still be undone.

`campaign-v1-undone.json` was exported by that release. Its undo left Vera a light wound too
few, Miles one too many, and Miles a point of Deceit that he had spent.
"""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend

from campaign.log.undo import undo
from campaign.log.values.edits import step
from campaign.models import Change, Entry, FoldedText
from campaign.storage.backups.schema import migrate
from campaign.storage.upgrades.archive_1 import DECOY, SINCE_THE_SHELF, reshape_records
from campaign.storage.upgrades.gear import follow_rows
from characters.models import Character, Item, Resource
from missions.demo.stage import do
from missions.models import Message, Plan, TextLink, Trial
from rules.catalogue import FOLLOWED, worked_out
from rules.figures import gear_named
from rules.registry import GAMES
from tests.archives.files import CAMPAIGN_V1, contents, exported, imported
from tests.support.table import now

pytestmark = pytest.mark.django_db

UNDONE = Path(__file__).with_name("campaign-v1-undone.json")
RELEASED = [("campaign", "0001_initial"), ("characters", "0001_initial")]
NAMED = ("event", "subjects", "passed_as_rolled", "working")
COMPARED = ("stamp", "verb", "record_key", "path", "before", "after", "meant", "idle")


@pytest.fixture
def gm():
    return imported(UNDONE.read_bytes())


def agent(name):
    return now(Character.objects.get(name=name))


def undo_entry(gm, headline):
    do(gm, undo, Entry.objects.get(headline=headline))


def test_a_version_1_file_loses_nothing():
    old, new = (
        contents(CAMPAIGN_V1.read_bytes()),
        exported(imported(CAMPAIGN_V1.read_bytes()).campaign),
    )
    assert exported(imported(new).campaign) == new
    for entry in new["records"]["entry"]:
        del entry["tap"], entry["event"], entry["subjects"], entry["passed_as_rolled"]
        assert entry.pop("story_day") is None
        entry["working"].pop("edited", None)
        for offer in entry["working"]["offers"]:
            del offer["passed"]
        for each in entry["working"]["lines"]:
            each["line"].pop("role", None)
        for change in entry["changes"]:
            del change["stamp"], change["meant"], change["idle"]
            change["record_type"] = change["record_type"].replace("state_of_play", "scene")
            change["record_type"] = change["record_type"].replace("message", "order")
        if entry["working"].get("opens") == "messages":
            entry["working"]["opens"] = "orders"
    new["records"]["order"] = new["records"].pop("message")
    assert all(each.pop("opened") for each in new["records"]["order"])
    assert new["records"].pop("slip") == []
    (state,) = new["records"]["state_of_play"]
    assert not any(state.pop(each) for each in ("sheets_closed", "dated", "story_minutes"))
    for row in (*new["records"]["wound"], *new["records"]["heat"]):
        assert (row.pop("rested"), row.pop("rose_on")) == (0, None)
    assert not any(row.pop("recap") for row in new["records"]["game_session"])
    for name in ("saved_roll", "evening", "downtime", "sheet_review"):
        assert new["records"].pop(name) == []
    for row in new["records"]["item"]:  # it no longer stores what its catalogue row gives
        gear = Item.objects.filter(key=row["key"]).earliest("pk").gear
        del row["listed_as"]
        row.update({name: getattr(gear, name) for name in FOLLOWED})
    assert new["records"].pop("text_link") == []
    for row in new["records"]["dossier"]:
        assert (row.pop("folder"), row.pop("aliases"), row.pop("tags")) == ("", [], [])
    for name in ("dossier", "mission", "cover", "game_session", "report"):
        for row in new["records"][name]:
            assert row.pop("cleared") == {}
    new["records"]["report_copy"][0]["cleared"] = []
    for row in new["records"]["picture"]:
        assert [row.pop(each) for each in ("width", "height", "digest", "page")] == [4, 4, "", 0]
    assert not any(
        new["records"].pop(each) for each in ("attachment", "showing", "pin", "note_origin")
    )
    for row in (*new["records"]["dossier"], *new["records"]["report"]):
        row["picture"] = ""
    assert not any(new["records"].pop(each) for each in SINCE_THE_SHELF)
    for row in new["records"]["mission"]:
        assert row.pop("started") == row["stamp"]
        assert not any(row.pop(each) for each in ("notes", "cast", "scene", "put_aside_in"))
    for row in new["records"]["force"]:
        assert (row.pop("scene"), row.pop("stand_ins"), row.pop("people")) == (None, {}, {})
    new["records"]["scene"] = new["records"].pop("state_of_play")
    assert new == old | {"version": 2}


def test_the_typed_lines_of_old_entries_become_markdown():
    imported(CAMPAIGN_V1.read_bytes())
    lines = [(e.event, each["line"]) for e in Entry.objects.all() for each in e.working["lines"]]
    typed = {event for event, line in lines if line.get("role") == "markdown"}
    assert "envelope.sent" in typed
    assert not typed & {"roll.resolved", "report.given"}


def test_old_entries_get_the_events_that_are_certain():
    imported(CAMPAIGN_V1.read_bytes())
    events = {str(each): each.event for each in Entry.objects.all()}
    assert events.items() >= {
        ("Session 1 begins", "game_session.started"),
        ("A new mission begins", "mission.started"),
        ("Véra: Notes edited", "value.edited"),
        ("Véra rolls Sincerity 3", "roll.resolved"),
        ("Report received: A call", "report.given"),
        ("Sealed envelope arrives", "envelope.sent"),
        ("Véra is now: Limping", "entry.logged"),
    }
    assert Entry.objects.get(headline="is now: Limping").subjects == agent("Véra").key
    assert Entry.objects.get(subject="Planner:").subjects == Plan.objects.get().key
    assert Trial.objects.get().cost == 1


def test_taking_back_an_old_undo_names_what_it_restores(gm):
    undo_entry(gm, "undid “Miles is patched up”")
    assert Entry.objects.latest("stamp").headline == "restored “Miles is patched up”"


def test_an_old_wrong_undo_makes_no_value_jump(gm):
    assert (agent("Vera").wounds, agent("Miles").wounds) == ({"body": 1}, {"body": 3})
    undo_entry(gm, "is grazed")
    undo_entry(gm, "is scratched")
    assert (agent("Vera").wounds, agent("Miles").wounds) == ({"body": 0}, {"body": 2})
    assert not FoldedText.objects.filter(text__contains="earlier version")


def test_a_point_that_the_old_undo_gave_is_not_taken_away_by_a_later_one(gm):
    deceit, had = Resource.objects.get(character__name="Miles", name="deceit"), agent("Miles").pools
    do(gm, step, deceit, "value", -1)
    do(gm, undo, Entry.objects.latest("stamp"))
    assert agent("Miles").pools == had


def test_taking_back_an_old_wrong_undo_takes_back_its_error(gm):
    undo_entry(gm, "undid “Miles is patched up”")
    assert agent("Miles").wounds == {"body": 1}


def test_an_old_point_goes_with_its_roll_and_overfills_no_pool(gm):
    assert agent("Vera").points("deceit") == 6
    do(gm, undo, Entry.objects.get(sort="roll"))
    assert agent("Vera").points("deceit") == 7
    undo_entry(gm, "begins")
    assert agent("Vera").points("deceit") == 7


@contextmanager
def as_default(database):
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


@pytest.fixture
def released(tmp_path):
    """An empty database as the first release made it."""
    usual = connections.configure_settings(
        {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "old.sqlite3"}}
    )
    database = load_backend("django.db.backends.sqlite3").DatabaseWrapper(usual["default"])
    migrate(database, RELEASED)
    yield database
    database.close()


@pytest.mark.slow
def test_the_migration_keeps_an_items_numbers_and_lets_them_follow_the_table(released):
    pistol = vars(gear_named(GAMES["classified"].sheet.catalogue(), "Pistol"))
    copies = {
        "aaaaaaaaaaaa": pistol | {"ammo": 4},
        "bbbbbbbbbbbb": pistol | {"description": "Her father’s.", "armour": 1, "worn": True},
        "cccccccccccc": pistol | {"name": "Old Betsy"},
    }
    with as_default(released):
        old = MigrationExecutor(released).loader.project_state(RELEASED).apps
        desk = old.get_model("campaign", "Campaign").objects.create(game_key="classified")
        old.get_model("campaign", "HouseRules").objects.create(campaign=desk)
        vera = old.get_model("characters", "Character").objects.create(campaign=desk, agent=True)
        for key, copy in copies.items():
            vera.items.create(campaign=desk, **copy | {"key": key})

        migrate(released)
        items = list(Item.objects.order_by("key"))
        assert [vars(each.gear) for each in items] == [c | {"key": k} for k, c in copies.items()]
        assert [bool(each.weapon) for each in items] == [False, False, True]


OLD_ORDERS = [("order", "Wait."), ("order", DECOY), ("reply", "Yes."), ("loyalty", "Moscow.")]
MESSAGES = [("from_gm", True), ("decoy", True), ("to_gm", True), ("loyalty", True)]


def test_the_orders_of_an_archive_become_messages_that_are_read_and_can_be_undone():
    records = {"order": [{"sort": sort, "text": text} for sort, text in OLD_ORDERS]}
    reshape_records(records, [])
    assert [(each["sort"], each["opened"]) for each in records["message"]] == MESSAGES

    gm = imported(CAMPAIGN_V1.read_bytes())
    do(gm, undo, Entry.objects.get(event="envelope.sent"))
    assert Message.objects.get().archived


@pytest.mark.slow
def test_the_orders_of_a_database_become_messages_that_are_read(released):
    every = [*RELEASED, ("missions", "0001_initial")]
    with as_default(released):
        migrate(released, every)
        old = MigrationExecutor(released).loader.project_state(every).apps
        desk = old.get_model("campaign", "Campaign").objects.create(game_key="classified")
        jo = desk.seats.create(name="Jo")
        for sort, text in OLD_ORDERS:
            order = old.get_model("missions", "Order").objects.create(
                campaign=desk, seat=jo, sort=sort, text=text, audience=jo.key
            )
        entry = old.get_model("campaign", "Entry").objects.create(
            campaign=desk, working={"version": 1, "lines": [], "offers": [], "opens": "orders"}
        )
        made = {"record_type": "order", "record_key": order.key, "path": "archived"}
        entry.changes.create(verb="create", before=True, after=False, **made)

        migrate(released)
        assert list(Message.objects.order_by("pk").values_list("sort", "opened")) == MESSAGES
        assert {each.audience for each in Message.objects.all()} == {jo.key}
        change = Change.objects.get()
        assert (change.record_type, change.entry.event) == ("message", "envelope.sent")
        assert change.entry.working["opens"] == "messages"


@pytest.mark.slow
def test_the_migration_ties_old_links_even_to_a_former_name(released):
    with as_default(released):
        first = [*RELEASED, ("missions", "0001_initial")]
        migrate(released, first)
        old = MigrationExecutor(released).loader.project_state(first).apps
        desk = old.get_model("campaign", "Campaign").objects.create(game_key="classified")
        old.get_model("campaign", "HouseRules").objects.create(campaign=desk)
        dossiers = old.get_model("missions", "Dossier").objects
        rusk = dossiers.create(campaign=desk, name="Rusk", audience="table")
        dossiers.create(campaign=desk, name="Pavel", text="[[The Major]]", gm_notes="[[rusk]]")
        renamed = old.get_model("campaign", "Entry").objects.create(campaign=desk)
        change = {"verb": "set", "record_type": "dossier", "record_key": rusk.key, "path": "name"}
        renamed.changes.create(**change, before="The Major", after="Rusk", audience="table")

        migrate(released)
        tied = TextLink.objects.values_list("field", "target", "leads_to")
        assert set(tied) == {("text", "The Major", rusk.key), ("gm_notes", "rusk", rusk.key)}


def test_a_released_gun_that_counted_no_rounds_is_loaded():
    game = GAMES["top_secret"]
    gun = next(each for each in game.sheet.catalogue() if each.capacity)
    item = vars(gun) | {"ammo": None, "capacity": None}
    follow_rows(game, [item], [])
    row = game.sheet.listings.row(item.pop("listed_as"), gun.name)
    assert worked_out(item, row) == gun


def released_pistol(name, *entries):
    """One that the release's house rules had raised to Damage Factor 5, and that change of it."""
    game = GAMES["classified"]
    pistol = vars(gear_named(game.sheet.catalogue(), "Pistol"))
    item = pistol | {"name": name, "weapon": pistol["weapon"] | {"df": 5}}
    change = {"record_type": "item", "record_key": item["key"], "verb": "set"}
    raised = change | {"path": "weapon", "before": pistol["weapon"], "after": item["weapon"]}
    log = [[{"record_type": "house_rules"}, raised], *([change | each] for each in entries)]
    follow_rows(game, [item], [{"changes": each} for each in log])
    row = game.sheet.listings.row(item.pop("listed_as"), name)
    return worked_out(item, row), worked_out(item | {"weapon": raised["before"]}, row)


def test_a_released_copy_of_a_house_rule_follows_the_row_even_if_the_item_was_renamed():
    renamed = {"path": "name", "before": "Pistol", "after": "Old Betsy"}
    for upgraded, undone in (released_pistol("Pistol"), released_pistol("Old Betsy", renamed)):
        assert (upgraded.weapon["df"], undone.weapon["df"]) == (3, 3)


def test_undoing_a_released_house_rule_does_not_disarm_an_item_whose_row_has_gone():
    upgraded, undone = released_pistol("Derringer")
    assert (upgraded.weapon["df"], undone.weapon["df"]) == (5, 3)


@pytest.mark.slow
def test_the_migration_upgrades_a_log_as_an_import_does(released):
    records = json.loads(UNDONE.read_bytes())["records"]
    names = {each["key"]: each["name"] for each in records["character"]}
    with as_default(released):
        old = MigrationExecutor(released).loader.project_state(RELEASED).apps
        campaign = old.get_model("campaign", "Campaign").objects.create(name="The Old Desk")
        for row in records["resource"]:
            holder, _ = old.get_model("characters", "Character").objects.get_or_create(
                campaign=campaign, agent=True, key=row["character"], name=names[row["character"]]
            )
            holder.resources.create(campaign=campaign, **row | {"character": holder})
        for row in records["entry"]:
            changes = row.pop("changes")
            entry = old.get_model("campaign", "Entry").objects.create(
                campaign=campaign, **row | {"seat": None}
            )
            for change in changes:
                entry.changes.create(**change)
        migrate(released)
        named = list(Entry.objects.values_list(*NAMED))
        migrated = list(
            Change.objects.order_by("stamp", "pk").values_list(
                "entry__cause", "entry__tap", *COMPARED
            )
        )

    entries = exported(imported(UNDONE.read_bytes()).campaign)["records"]["entry"]
    assert named == [tuple(entry[name] for name in NAMED) for entry in entries]
    assert migrated == [
        (entry["cause"], entry["tap"], *(change[name] for name in COMPARED))
        for entry in entries
        for change in entry["changes"]
    ]
    assert sum(idle for *_, idle in migrated) == 3
