"""A good submission for every route of a campaign."""

from urllib.parse import parse_qsl

from campaign.evenings.operations import cancel_evening
from campaign.evenings.projections import upcoming
from campaign.jobs.queue import run_job
from campaign.keys import SECOND
from campaign.models import Campaign, Job, User
from characters.models import OpenQuestion
from missions.afterwards.debriefs.operations import end_mission
from missions.demo.stage import do
from missions.running.fights.operations import end_fight
from missions.running.operations import start_mission
from tests.support.table import FAR_AHEAD, client_for
from tests.support.visits import get, under_way
from tests.web.furnishing import taken_back
from tests.web.junk import File
from tests.web.routes import OWN_GAME, PLAYERS, ROUTES

# What a view's form does not say of a good submission. A value may be a name from `furnish`.
GOOD = {
    "add_clue": {"line": "A cap -> The depot"},
    "add_conclusion": {"name": "Karl is lying"},
    "add_obstacle": {"text": "The cabinet is wired."},
    "add_way": {"text": "Electronics, hard: cut the bell"},
    "plan_fight": {"troops": "3 Vopos and an officer"},
    "plan_scene_fight": {"troops": "Ambush: 2 guards"},
    "add_scene": {"name": "- The drop: it is watched\n- The bar"},
    "add_to_cast": {"name": "Uschi: runs the bar"},
    "file_member": {"name": "The annex", "sort": "place"},
    "move_scene": {"after": "finale"},
    "scene_people": {"value": "Ilse, Karl", "base": "Ilse"},
    "scene_place": {"value": "The yard", "base": "The annex"},
    "add_campaign_clock": {"line": "The leak 8"},
    "add_clock": {"line": "Dawn 4", "to": "table"},
    "add_thread": {"question": "Where is Karl?"},
    "add_tie": {"other": "Ilse"},
    "answer": {"asked": "asked"},
    "answer_evening": {"starts": int(FAR_AHEAD.timestamp()) * SECOND, "answer": "yes"},
    "attendance": {"here": "no"},
    "connect_cover": {"dossier": "Ilse"},
    "delete_campaign": {"name": "The Vltava Desk"},
    "fighter": {"change": "leave"},
    "give_clue": {"to": "team"},
    "import_mission": {"file": File("Heron.md", b"## The drop\n\n## The bar")},
    "import_notes": {"file": File("Oda.md", b"A clerk.")},
    "lock_fact": {"fact": "villain"},
    "move_gap": {"by": 1},
    "move_to": {"phase": "wrapping_up"},
    "pass_report": {"to": "table"},
    "read_messages": {"to": 10**15},
    "rename_campaign": {"name": "Berlin"},
    "reroll_fact": {"fact": "villain"},
    "reveal_passage": {"reveal": "table"},
    "set_date": {"date": "14 October 1963"},
    "set_evening": {"date": "2099-04-02", "time": "19:30", "zone": "Europe/Lisbon"},
    "show_picture": {"to": "table"},
    "step": {"by": -1},
    "step_exposure": {"by": 1},
    "step_heat": {"by": 1},
    "text": {"value": "Anna", "base": ""},
    "tick_clock": {"by": 1},
    "undo_last": {"newest": 10**17},
    "unlock_fact": {"fact": "villain"},
    "upload_agent": {"file": "agent"},
}
# These refuse any submission at this table, so junk gets only as far as their checks.
REFUSING = {"bring_back", "countermove", "hand_back", "leave_position", "next_round"}
REFUSING |= {"connect_chat"}  # it is given no good address, as real servers get these too


def between_missions(table):
    do(table.gm, end_fight)
    do(table.gm, end_mission)


def with_a_draft(table):
    between_missions(table)
    do(table.gm, start_mission, scenes=False)
    run_job(Job.objects.get(campaign=table.campaign, state="waiting").pk)


FIRST = {"start_fight": between_missions, "start_mission": between_missions}
FIRST |= {"run_mission": between_missions, "put_aside": lambda table: do(table.gm, end_fight)}
FIRST["start_chase"] = between_missions
FIRST["set_evening"] = lambda table: do(table.gm, cancel_evening, upcoming(table.campaign))
FIRST |= dict.fromkeys(
    [
        "rewrite_briefing",
        "lock_fact",
        "unlock_fact",
        "reroll_fact",
        "retell_person",
        "keep_mission",
        "write_the_rest",
    ],
    with_a_draft,
)


def each_route(table, things):
    """Gives a name, a client, a path and some fields. What is done with them is taken back."""
    gm, jo = (
        client_for(seat, headers={"HX-Request": "true"}, raise_request_exception=False)
        for seat in (table.gm, table.jo)
    )
    owner = User.objects.create(username="Control", invited=True)
    Campaign.objects.filter(pk=table.campaign.pk).update(owner=owner)
    gm.force_login(owner)
    agent = get(table.tom, "download_agent", table.miles.key)
    things = things | {
        "asked": OpenQuestion.objects.get(actor=table.vera).question["key"],
        "agent": File("miles.json", agent.getvalue()),
    }
    for name, route in ROUTES.items():
        if name == "stream":
            continue
        with taken_back():
            if name in FIRST:
                FIRST[name](table)
            named = things | {"operation": under_way(table.gm)}
            path, _, query = route.address(name, table, named).partition("?")
            given = {f"?{field}": value for field, value in parse_qsl(query)}
            given |= {field: named.get(each, each) for field, each in GOOD.get(name, {}).items()}
            yield name, jo if route.who in (PLAYERS, {"jo"}) else gm, path, given


def each_own_game_route(table):
    """As `each_route`, at a table that plays a game of its own."""
    gm = client_for(table.gm, headers={"HX-Request": "true"}, raise_request_exception=False)
    renamed = get(table.gm, "download_game").content.replace(b"Grazed", b"Scratched")
    good = {"upload_game": {"file": File("game.toml", renamed)}}
    for name, route in OWN_GAME.items():
        yield name, gm, route.address(name, table, {}).partition("?")[0], good.get(name, {})
