import pytest

from rules.effects import Harm, Impose
from rules.figures import Event, Status
from rules.refusal import Refusal
from rules.subterfuge.conditions import KNOCKED_OUT, RESTRAINED, STUNNED
from tests.rules.subterfuge.cast import Table


@pytest.fixture
def table():
    return Table(fight=True)


def test_agents_go_first_unless_surprised():
    table = Table()
    table.play("rex", "plight", way="surprised", by_gm=True)
    table.happen(Event.INITIATIVE)
    assert table.initiative["cleo"] > table.initiative["thug"] > table.initiative["rex"]


@pytest.mark.parametrize(
    ("target", "faces", "left"),
    [
        ("thug", "6", 9),
        ("thug", "7", 12),
        ("assassin", "1 7", 10),
        ("assassin", "1 6", 7),
        ("civilian", "0 6", 4),
    ],
)
def test_defence_is_the_difficulty_and_armour_comes_off(table, target, faces, left):
    table.attack("cleo", "Pistol", target, faces)
    assert table.health(target) == left


def test_an_opponent_hits_unless_dodged_and_rolls_only_against_its_own_kind(table):
    table.play("cleo", "dodge", "9", way="submachine_guns")
    assert [table.attack("thug", "Baton", "cleo").verdict for _ in "12"] == ["Dodged", "Hit"]
    table.attack("assassin", "Sniper", "thug", "7")
    assert table.health("cleo", "thug") == [8, 5]


def test_two_dodges_add_up_and_lapse_at_the_next_turn(table):
    for _ in "12":
        table.play("cleo", "dodge", "1")
    assert table["cleo"].condition("dodging").value == 2
    table.happen(Event.NEXT_TURN, to=["cleo"])
    assert table.attack("thug", "Baton", "cleo").verdict == "Hit"


def test_a_third_action_is_noted_until_the_turn_ends(table):
    assert [len(table.play("cleo", "move").lines) for _ in "123"] == [0, 0, 1]
    table.happen(Event.TURN_END, to=["cleo"])
    assert not table.play("cleo", "move").lines


def test_only_the_best_armour_counts(table):
    table.give("thug", "Bullet-proof Suit")
    table.attack("cleo", "Pistol", "thug", "1")
    assert table.health("thug") == 10


def test_split_fire_is_one_roll_at_the_hardest_defence_with_armour_for_each(table):
    table.give("rex", "SMG")
    table.attack("rex", "SMG", "civilian", "3 9", also=["thug", "assassin"])
    assert table.health("civilian", "thug", "assassin") == [6, 11, 9]


def test_the_gm_says_who_a_grenade_catches_and_there_are_two(table):
    table.give("rex", "Grenades")
    table.attack("rex", "Grenades", "thug", "5", "caught", "clear", also=["assassin", "cleo"])
    assert table.health("thug", "assassin", "cleo") == [5, 3, 12]
    table.attack("rex", "Grenades", "thug", "1")
    with pytest.raises(Refusal, match="none left"):
        table.attack("rex", "Grenades", "thug")


@pytest.mark.parametrize("held", [STUNNED, RESTRAINED, KNOCKED_OUT], ids=lambda held: held.name)
def test_only_the_gm_can_act_for_someone_who_is_held(table, held):
    table.apply([Impose("rex", held)])
    with pytest.raises(Refusal, match=held.label.lower()):
        table.attack("rex", "Pistol", "thug")
    table.attack("rex", "Pistol", "thug", "5", by_gm=True)
    assert table.health("thug") == 9


def test_a_stun_baton_costs_a_turn(table):
    table.give("rex", "Stun Baton")
    table.attack("rex", "Stun", "thug", "5")
    with pytest.raises(Refusal, match="stunned"):
        table.attack("thug", "Baton", "rex")
    table.happen(Event.TURN_END, to=["thug"])
    assert (table.labels("thug"), table.health("thug")) == ([], 9)


@pytest.mark.parametrize(
    ("fate", "status", "left"), [("dead", Status.DEAD, 0), ("overruled", Status.ACTIVE, 1)]
)
def test_no_health_asks_the_gm(table, fate, status, left):
    table.play("cleo", "damage", fate, amount=30)
    assert (table["cleo"].status, table.health("cleo")) == (status, left)


def test_cool_moves_damage_by_two_before_armour():
    table = Table(cool=True)
    table.give("rex", "Bullet-proof Suit")
    table.attack("cleo", "Pistol", "rex", "1", "2", "1")
    assert (table.health("rex"), table["cleo"].points("cool"), table["rex"].points("cool")) == (
        8,
        2,
        3,
    )


def test_the_gm_can_make_a_miss_a_hit(table):
    table.apply(table.attack("cleo", "Pistol", "thug", "0").offers[-1].effects)
    assert table.health("thug") == 9


def test_the_rolls_after_a_fight_go_to_exactly_those_who_qualify():
    table = Table()
    table.play("mina", "damage", amount=3)
    table.attack("mina", "Pistol", "thug", "9")
    table.happen(Event.INITIATIVE)
    table.attack("mina", "", "thug", "1")
    table.attack("cleo", "Pistol", "thug", "9")
    table.attack("assassin", "Sniper", "rex")
    table.happen(Event.FIGHT_END, "5", "3")
    asked = [(each.owner, each.why) for each in table.asked]
    assert asked == [("cleo", "for ammo"), ("rex", "to regain 4 Health")]
    assert (table.item("cleo", "Pistol").ammo, table.health("rex")) == (0, 8)
    assert table.happen(Event.FIGHT_END) == []


def test_harm_marked_by_hand_earns_the_healing_roll_which_stops_at_the_maximum(table):
    table.apply([Harm("cleo", 1)])
    table.happen(Event.FIGHT_END, "6")
    assert table["cleo"].wounds == {"body": 0}


def test_a_gm_skill_takes_a_token(table):
    table.tokens = 1
    table.play("cleo", "empty_gun", by_gm=True)
    with pytest.raises(Refusal, match="out of ammo"):
        table.attack("cleo", "Pistol", "thug")
    with pytest.raises(Refusal, match="no token"):
        table.play("rex", "empty_gun", by_gm=True)


def test_an_ambushers_first_attack_misses(table):
    table.tokens = 1
    table.play("cleo", "ambush", opponent="Thug", number=1, by_gm=True)
    *_, ambusher = table.figures
    assert [table.attack(ambusher, "Zap", "cleo").verdict for _ in "12"] == ["Missed", "Hit"]


@pytest.mark.parametrize(
    ("skill", "label"), [("unmask", "Traitor"), ("have_a_go", "Under protection")]
)
def test_a_non_player_is_drawn_into_the_fight(skill, label):
    table = Table()
    table.tokens = 1
    table.happen(Event.INITIATIVE, to=["cleo"])
    table.play("cleo", skill, who="civilian", by_gm=True)
    assert (table.labels("civilian"), table["civilian"].fighting, table.tokens) == (
        [label],
        True,
        0,
    )


def cards(progress):
    """Each result, from the table's to the fullest."""
    lines = (line for line in progress.lines if line.role == "result")
    return [": ".join((line.lead, *(term.text for term in line.terms))) for line in lines]


def test_a_card_says_what_became_of_each_target(table):
    def attack(who, weapon, target, *script, **inputs):
        key = table.item(who, weapon).key
        return cards(table.play(who, "attack", *script, subject=key, target=target, **inputs))

    assert attack("thug", "Baton", "cleo") == [
        "hits Cleo: Cleo is hurt",
        "hits Cleo: 4 damage, 8 Health left",
    ]
    assert attack("assassin", "Sniper", "cleo", "overruled") == ["shoots Cleo: Cleo is down"]
    table.play("rex", "dodge", "9", way="submachine_guns")
    assert attack("thug", "Baton", "rex") == ["misses Rex: Rex dodges"]
    table.give("rex", "Grenades")
    assert attack("rex", "Grenades", "thug", "9", "caught", "dead", also=("civilian",)) == [
        "catches Thug and Civilian with a grenade: 1 hurt, 1 down"
    ]


@pytest.mark.parametrize(("secret", "gun"), [(False, "the Pistol (Silenced)"), (True, "a gun")])
def test_the_table_hears_no_gear_named_from_a_closed_sheet(table, secret, gun):
    table.change("cleo", secret=secret)
    checked = table.play("cleo", "ammo", "1", subject=table.item("cleo", "Pistol").key, by_gm=True)
    assert (checked.headline, cards(checked)[0]) == (f"checks {gun} for ammo", f"has emptied {gun}")
