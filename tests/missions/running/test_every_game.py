"""What every game's fights have in common, through the real write path."""

from dataclasses import replace

import pytest

from campaign.calendar.operations import start_session
from campaign.log.cards import card, log_of
from campaign.log.undo import undo
from campaign.log.unseen import UNSEEN
from campaign.log.values.edits import remove, set_value, step
from campaign.models import Seat
from campaign.people.seats.operations import add_seat
from characters.actions import operations
from characters.actions.effects import apply_effects
from characters.actions.questions import open_questions, question_cards
from characters.creation.operations import make_agent, show_opponents
from characters.figures import item_from
from characters.models import Item, OpenQuestion
from characters.sheets.profiles import roster
from characters.standing.operations import award, bring_back
from missions.demo.stage import answer, do, fight, next_turn, stock
from missions.running.fights import operations as fights
from missions.running.fights.forms import StartForm
from missions.running.fights.tracker import tracker
from rules import cool
from rules.effects import Gain, Impose, Injure, Start
from rules.figures import Condition, Event
from rules.refusal import Refusal
from rules.registry import GAMES
from tests.support.skirmish import afresh, armed_opponent, lay_skirmish
from tests.support.table import insist, now
from tests.support.visits import flowing, get, post

pytestmark = pytest.mark.django_db

FIGHTING = [key for key, game in GAMES.items() if game.has_combat]
COUNTING_ROUNDS = [key for key in FIGHTING if GAMES[key].actions["attack"].uses_ammo]
in_combat = pytest.mark.parametrize("table", FIGHTING, indirect=True)
with_rounds = pytest.mark.parametrize("table", COUNTING_ROUNDS, indirect=True)
everywhere = pytest.mark.parametrize("table", GAMES, indirect=True)
every_way_out = pytest.mark.parametrize(
    ("table", "way"),
    [(key, way) for key, game in GAMES.items() for way in ("dying", "captured", *game.knockouts)],
    indirect=["table"],
)


@pytest.fixture
def table(request):
    return lay_skirmish(request.param)


def happen(table, *effects):
    def apply(write):
        draft = write.entry("test.happened", "Something", "happens", audience="table")
        operations.follow(write, draft.entry, apply_effects(draft, effects))
        return draft.entry

    return do(table.gm, apply)


def put_out(table, who, way):
    if way in table.campaign.game.knockouts:
        happen(table, Impose(who.key, Condition(way, "Knocked out", 5)))
    else:
        do(table.gm, set_value, who, "status", way)


def ruin(table, who):
    """Fatal harm, and the question that follows it."""
    tracks = table.campaign.game.tracks(who.ratings)
    full = (
        Injure(who.key, t.location, len(t.levels) - 1) for t in tracks if "bruise" not in t.location
    )
    return happen(table, *full, Start(who.key, "fate"))


def shoot(table, seat, who, target, **inputs):
    row = table.campaign.game.attacks(now(who)).rows[0]
    do(
        seat,
        operations.act,
        who.key,
        row.action,
        {"subject": row.subject, "target": target.key} | inputs,
    )


def arm(table, who, rounds):
    """Leaves them with one gun."""
    Item.objects.filter(character=who).delete()
    gun = next(g for g in table.campaign.game.catalogue() if g.weapon and (g.capacity or 0) > 3)
    return do(
        table.gm,
        lambda w: w.entry("test.armed", who, "").create(item_from(gun.but(ammo=rounds), who)),
    )


def use_real_dice(*seats):
    Seat.objects.filter(pk__in=[each.pk for each in seats]).update(real_dice=True)


def settle(table):
    while waiting := OpenQuestion.objects.first():
        options = waiting.question.get("options")
        choice = {"option": options[0]["key"]} if options else {}
        do(table.gm, operations.answer, waiting.key, waiting.question["key"], **choice)


def asked():
    return [(each.actor.name, each.frozen["action"]) for each in OpenQuestion.objects.all()]


def order(seat):
    return [mark.name for mark in tracker(afresh(seat)).order]


def told(seat):
    seat = afresh(seat)
    return [f"{each.subject} {each.deed}" for each in (card(e, seat) for e in log_of(seat))]


@every_way_out
def test_someone_out_of_action_takes_no_part_until_brought_back(table, way):
    game, vera = table.campaign.game, table.vera
    roll = (vera.key, game.team_action, {"subject": game.team_subjects()[0]})
    do(table.gm, fights.start_fight, [vera.key, table.miles.key, table.guard.key])
    put_out(table, vera, way)

    assert "Vera" not in order(table.tom)
    with pytest.raises(Refusal, match="Only the GM"):
        do(table.jo, operations.act, *roll)
    do(table.gm, operations.act, *roll)
    do(table.gm, operations.roll_for_team, roll[2], secret=False)
    assert asked() == [("Miles", game.team_action)]
    ticks = StartForm(None, afresh(table.gm).campaign).fields["fighters"]
    assert set(dict(ticks.choices)) - set(ticks.initial) == {vera.key}

    do(table.gm, bring_back, vera)
    assert "Vera" in order(table.tom)


@every_way_out
def test_an_opponent_out_of_action_is_not_standing_and_holds_nobody(table, way):
    vera, guard = table.vera, table.guard
    happen(
        table,
        Impose(vera.key, Condition("grip", "Holding", target=guard.key)),
        Impose(guard.key, Condition("gripped", "Gripped", target=vera.key)),
    )
    put_out(table, guard, way)

    assert [band.standing for band in roster(afresh(table.jo))["bands"]] == [0]
    assert not [c for who in (vera, guard) for c in now(who).conditions if c.target]
    if table.campaign.game.has_combat:
        with pytest.raises(Refusal, match=f"{guard.name} is "):
            shoot(table, table.jo, vera, guard)

    do(table.gm, undo, log_of(table.gm).first())
    assert [c.target for who in (vera, guard) for c in now(who).conditions] == [guard.key, vera.key]


@in_combat
def test_restoring_by_hand_or_by_the_button_leaves_no_fatal_harm(table):
    for restore in (lambda w, who: set_value(w, who, "status", "active"), bring_back):
        ruin(table, table.guard)
        answer(table.gm, "dead")
        assert told(table.jo)[0] == f"{table.guard.name} is dead"
        do(table.gm, restore, table.guard)
        guard = now(table.guard)
        assert (guard.out_of_action, table.campaign.game.spare(guard), guard.hurt) == ("", (), True)
        assert told(table.jo)[0] == f"{table.guard.name} is back in play"


@in_combat
def test_two_fatal_hits_ask_once_and_a_ruling_or_a_cure_closes_the_question(table):
    ruin(table, table.vera)
    ruin(table, table.vera)
    assert asked() == [("Vera", "fate")]
    do(table.gm, set_value, table.vera, "status", "dead")
    assert asked() == []
    assert "death’s door" not in " ".join(told(table.jo))

    ruin(table, table.miles)
    happen(table, *table.campaign.game.spare(now(table.miles)))
    assert asked() == []


@everywhere
def test_initiative_is_asked_once_and_only_while_it_matters(table):
    use_real_dice(table.jo, table.tom)
    do(table.gm, fights.start_fight, [table.vera.key, table.miles.key, table.guard.key])
    at_first = asked()
    for _ in range(7):
        next_turn(table.gm)
    assert asked() == at_first
    put_out(table, table.vera, "captured")
    assert asked() == [each for each in at_first if each[0] != "Vera"]
    do(table.gm, fights.end_fight)
    assert asked() == []


@in_combat
@pytest.mark.parametrize("who", ["vera", "guard"])
def test_an_attack_that_waits_for_its_dice_closes_when_either_party_goes(table, who):
    use_real_dice(table.jo)
    for leave in (lambda w, each: set_value(w, each, "status", "dead"), remove):
        do(table.gm, set_value, getattr(table, who), "status", "active")
        shoot(table, table.jo, table.vera, table.guard)
        assert asked() == [("Vera", "attack")]
        do(table.gm, leave, getattr(table, who))
        assert (asked(), table.last_entry.verdict) == ([], "Cancelled")
        assert table.last_entry.reason.startswith(getattr(table, who).name)


def ask_vera_for_cool(table, attacker):
    for _ in range(60):
        do(table.gm, set_value, table.vera, "status", "active")
        shoot(table, table.gm, attacker, table.vera)
        while waiting := OpenQuestion.objects.first():
            if waiting.question["key"].endswith(cool.LESSEN):
                return
            options = waiting.question.get("options") or [{"key": ""}]
            do(
                table.gm,
                operations.answer,
                waiting.key,
                waiting.question["key"],
                option=options[-1]["key"],
            )
        happen(
            table,
            *(Injure(table.vera.key, place, 0) for place in now(table.vera).wounds),
            *table.campaign.game.recover(now(attacker)),
        )
    pytest.fail("Sixty attacks never asked for Cool.")


@in_combat
def test_a_hit_outlives_its_attacker_and_lands_without_cool_on_the_captured(table):
    ask_vera_for_cool(table, table.guard)
    put_out(table, table.guard, "taken_out")
    assert asked() == [(table.guard.name, "attack")]
    put_out(table, table.vera, "captured")
    assert ("Vera", "attack") not in [
        (q.owner and q.owner.name, q.frozen["action"]) for q in OpenQuestion.objects.all()
    ]
    assert log_of(table.gm).filter(event__startswith="attack.").first().event == "attack.resolved"


@in_combat
def test_the_gm_reads_a_hidden_attackers_name_and_players_never_do(table):
    (sniper,) = stock(
        table.gm, armed_opponent(table.campaign.game).name, 1, "Nightjar", shown=False
    )
    ask_vera_for_cool(table, sniper)

    def read_by(seat):
        seat = afresh(seat)
        cards = [replace(card(each, seat), version=None) for each in log_of(seat)]
        return repr([question_cards(open_questions(table.campaign.pk), seat), cards])

    for then in (
        lambda: None,
        lambda: settle(table),
        lambda: post(
            table.gm, "undo", log_of(table.gm).filter(event="attack.resolved").first().key
        ),
    ):
        then()
        assert (UNSEEN in read_by(table.gm), "Nightjar" in read_by(table.gm)) == (False, True)
        assert (UNSEEN in read_by(table.jo), "Nightjar" in read_by(table.jo)) == (True, False)


@with_rounds
def test_one_round_is_one_shot_however_long_it_waits(table):
    gun = arm(table, table.vera, 1)
    use_real_dice(table.jo)
    shoot(table, table.jo, table.vera, table.guard)
    with pytest.raises(Refusal, match="last round"):
        shoot(table, table.jo, table.vera, table.guard)

    do(table.jo, step, gun, "ammo", -1)
    settle(table)
    assert (table.last_entry.verdict, table.last_entry.reason) == (
        "Cancelled",
        "No ammunition was left for it.",
    )
    assert not now(table.guard).hurt


@pytest.mark.parametrize("table", ["classified", "impossible_missions"], indirect=True)
def test_two_rounds_do_not_reach_three_targets(table):
    arm(table, table.vera, 2)
    others = [each.key for each in stock(table.gm, "Guard", 2)]
    with pytest.raises(Refusal, match="2 rounds left, too few for 3 targets"):
        shoot(table, table.jo, table.vera, table.guard, also=others)
    shoot(table, table.jo, table.vera, table.guard, also=others[:1])
    settle(table)
    assert now(table.vera).gear[0].ammo == 0


@with_rounds
def test_an_opponent_with_an_empty_gun_is_offered_a_reload_and_another_attack(table):
    gun, guard = arm(table, table.guard, 0), table.guard
    row = flowing(get(table.gm, "gm_screen")).split(f'id="row-{guard.key}"')[1].split("</li>")[0]
    assert f"{gun.name} empty" in row
    assert f"/do/reload/?subject={gun.key}" in row
    assert "/do/attack/?subject=unarmed" in row
    dialog = get(table.gm, "action", guard.key, "attack", subject="unarmed").text
    assert f"/do/attack/?subject={gun.key}" in dialog


@everywhere
def test_each_kind_under_one_name_has_its_own_numbers_which_players_cannot_tell_apart(table):
    first, *_, last = table.campaign.game.opponents()
    stock(table.gm, first.name, 2, "Vopo")
    stock(table.gm, last.name, 2, "Vopo")

    def bands(seat):
        vopos = (each for each in roster(afresh(seat))["bands"] if each.name == "Vopos")
        return [[member.role for member in each.members] for each in vopos]

    assert bands(table.gm) == [[first.name] * 2, [last.name] * 2]
    assert bands(table.jo) == [[None] * 4]
    assert told(table.jo)[0].endswith(" adds 2 Vopos")


@pytest.mark.parametrize("table", ["classified"], indirect=True)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_hidden_fighter_anywhere_in_the_order_gets_every_turn_and_leaves_no_trace(table, place):
    def play(*sides):
        """What Jo sees at each change, and whose turns the GM ends."""
        fight(table.gm, "", *sides)
        seen, ended = [], []
        while (view := tracker(afresh(table.jo))).round < 4:
            state = (view, told(table.jo)[0])
            seen += [state] * (state not in seen)
            ended.append(tracker(afresh(table.gm)).now.name)
            next_turn(table.gm)
        do(table.gm, fights.end_fight)
        return seen, ended

    sides = [[table.vera], [table.miles]]
    without, _ = play(*sides)
    sides.insert(place, stock(table.gm, "Guard", 1, "Nightjar", shown=False))
    seen, ended = play(*sides)

    assert seen == without
    assert ended[:8] == ([side[0].name for side in sides] * 3)[:8]


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_handing_a_hidden_fighter_the_turn_moves_nobody_else(table):
    (sniper,) = stock(table.gm, "Guard", 1, "Nightjar", shown=False)
    fight(table.gm, "", [table.vera], [table.miles], [sniper])
    before = tracker(afresh(table.jo))
    do(table.gm, fights.give_turn, sniper.key)
    assert (tracker(afresh(table.gm)).now.name, tracker(afresh(table.jo))) == ("Nightjar", before)

    do(table.gm, show_opponents, [sniper])
    for name in ("Nightjar", "Vera", "Miles", "Vera"):
        assert tracker(afresh(table.jo)).now.name == name
        next_turn(table.gm)


@everywhere
def test_the_absent_are_marked_and_left_out_unless_ticked(table):
    game = table.campaign.game
    roll = {"subject": game.team_subjects()[0]}
    do(table.gm, start_session, [table.jo.key])
    late = do(table.campaign, add_seat, "Ida")
    do(late, make_agent, game.blank(), "Ilse", player=late)
    assert get(table.gm, "gm_screen").text.count("Away tonight") == 1
    ticks = StartForm(None, afresh(table.gm).campaign).fields["fighters"]
    assert [label for key, label in ticks.choices if key not in ticks.initial] == ["Miles (away)"]

    post(table.gm, "secret_roll", **roll)
    assert not [each for each in told(table.gm)[:3] if each.startswith("Miles")]
    post(table.gm, "team_roll", **roll)
    post(table.gm, "team_roll", **roll, also=table.miles.key)
    assert [name for name, _ in asked()] == ["Vera", "Ilse", "Vera", "Miles", "Ilse"]

    post(table.gm, "attendance", table.miles.key, here="yes")
    assert "Away tonight" not in get(table.gm, "gm_screen").text
    assert told(table.jo)[0] == "Tom is here"


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_the_log_and_the_strip_speak_as_a_person_would(table):
    (sniper,) = stock(table.gm, "Guard", 1, "Nightjar", shown=False)
    fight(table.gm, "", [table.vera], [table.guard], [table.miles])
    assert "Vera · Round" not in flowing(get(table.jo, "sheet", table.vera.key))
    do(table.gm, set_value, table.miles, "player", table.jo.key)
    assert "Vera · Round" in flowing(get(table.jo, "sheet", table.vera.key))
    next_turn(table.gm)
    next_turn(table.gm)
    put_out(table, table.guard, "taken_out")
    do(table.gm, award, cool.POOL, [table.vera.key, table.miles.key, sniper.key], 2, "Nerve")

    assert told(table.jo)[4::-1] == [
        "Miles is now played by Jo",
        "Vera is done",
        f"{table.guard.group}s are done",
        f"{table.guard.name} is taken out",
        f"{table.gm.name} awards 2 Cool to Vera and Miles",
    ]


@everywhere
def test_whoever_flees_leaves_the_fights_conditions_and_holds_behind(table):
    vera, guard = table.vera, table.guard
    do(table.gm, fights.start_fight, [vera.key, table.miles.key, guard.key])
    happen(
        table,
        Impose(vera.key, Condition("spent", "Turn used up", until=Event.NEW_ROUND)),
        Impose(vera.key, Condition("gripped", "Gripped", target=guard.key, until=Event.FIGHT_END)),
        Impose(guard.key, Condition("grip", "Holding", target=vera.key, until=Event.FIGHT_END)),
    )

    def labels():
        return [c.label for who in (vera, guard) for c in now(who).conditions if c.label]

    do(table.gm, fights.leave_fight, vera.key)
    assert labels() == []
    do(table.gm, undo, log_of(table.gm).first())
    assert labels() == ["Turn used up", "Gripped", "Holding"]


@in_combat
def test_nobody_acts_while_the_gm_decides_their_fate(table):
    game = table.campaign.game
    roll = (table.vera.key, game.team_action, {"subject": game.team_subjects()[0]})
    ruin(table, table.vera)
    with pytest.raises(Refusal, match="Vera is down"):
        do(table.jo, operations.act, *roll)
    do(table.gm, operations.act, *roll)
    do(table.jo, step, table.vera.resources.get(name=cool.COOL), "value", 1)
    assert asked() == [("Vera", "fate"), ("Vera", "ask_for_points")]


@pytest.mark.parametrize("table", ["impossible_missions"], indirect=True)
def test_a_point_cannot_be_spent_on_an_old_miss_by_someone_out_of_action(table):
    happen(table, Gain(table.vera.key, "tech", 1))
    use_real_dice(table.jo)
    shoot(table, table.jo, table.vera, table.guard)
    answer(table.jo, "1" * OpenQuestion.objects.get().question["dice"]["count"])
    miss = table.last_entry
    put_out(table, table.vera, "dying")
    with pytest.raises(Refusal, match="Vera is dying"):
        do(table.jo, operations.take_offer, miss, 0)
    do(table.gm, operations.take_offer, miss, 0)
    assert log_of(table.gm).filter(event="roll.replaced").exists()


@pytest.mark.parametrize("table", ["subterfuge"], indirect=True)
def test_an_attack_that_waits_for_a_helper_closes_when_its_target_dies(table):
    shoot(table, table.jo, table.vera, table.guard, helper=table.miles.key)
    assert asked() == [("Vera", "attack")]
    put_out(table, table.guard, "dead")
    assert (asked(), table.last_entry.reason) == ([], f"{table.guard.name} is dead.")


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_a_cancelled_attack_and_a_hidden_name_fold_away(table):
    (sniper,) = stock(table.gm, "Guard", 1, "Nightjar", shown=False)
    ask_vera_for_cool(table, sniper)
    put_out(table, table.vera, "dead")
    cancelled = card(log_of(table.gm).first(), afresh(table.gm))
    assert (cancelled.verdict, cancelled.words) == ("Cancelled", [])
    assert "Hit." in [each.line.lead for each in cancelled.working]

    shoot(table, table.gm, sniper, table.guard)
    settle(table)
    insist(table.gm, log_of(table.gm).filter(event="attack.resolved").first())
    undone = card(log_of(table.gm).filter(event="entry.undone").first(), afresh(table.gm))
    assert "Nightjar" not in [each.line.text for each in undone.words]


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_what_ends_or_goes_is_told_in_a_sentence(table):
    fight(table.gm, "", [table.vera], [table.guard])
    happen(table, Impose(table.vera.key, Condition("prone", "Prone", until=Event.FIGHT_END)))
    do(table.gm, fights.end_fight)
    ended = card(log_of(table.jo).first(), afresh(table.jo))
    assert [each.line.text for each in ended.words] == ["Vera: Prone (over)"]
    do(table.gm, remove, table.guard)
    assert told(table.gm)[0] == f"{table.guard.name} is removed from the campaign"


@in_combat
def test_an_attack_can_be_made_again_from_its_card(table):
    attacks = log_of(table.gm).filter(event="attack.resolved")
    shoot(table, table.gm, table.guard, table.vera)
    settle(table)
    do(table.gm, set_value, table.vera, "status", "active")
    do(table.gm, operations.again, attacks.first())
    settle(table)
    assert attacks.count() == 2


@pytest.mark.parametrize("table", ["classified"], indirect=True)
def test_a_timeline_names_a_hidden_attacker_to_the_gm_alone(table):
    (sniper,) = stock(table.gm, "Guard", 1, "Nightjar", shown=False)
    ask_vera_for_cool(table, sniper)
    settle(table)
    gm, jo = (get(seat, "timeline", table.vera.key).text for seat in (table.gm, table.jo))
    assert (UNSEEN in gm, UNSEEN in jo, "Nightjar" in jo) == (False, True, False)


@pytest.mark.parametrize("table", ["subterfuge"], indirect=True)
def test_the_dying_have_no_actions_left_on_their_sheet(table):
    fight(table.gm, "", [table.vera], [table.guard])
    assert "2 actions left" in get(table.jo, "sheet", table.vera.key).text
    put_out(table, table.vera, "dying")
    assert "actions left" not in get(table.jo, "sheet", table.vera.key).text
