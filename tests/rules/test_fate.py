import pytest

from rules.effects import Befall, Mend
from rules.figures import Status
from rules.procedure import GM
from rules.refusal import Refusal
from tests.rules.scripted import GAME, Stage, figure, guard, item


def test_the_gm_is_asked():
    assert Stage(figure(wounds=5)).play("fate").state.owner == GM
    assert GAME.actions["fate"].gm_only


@pytest.mark.parametrize(
    ("choice", "effects"),
    [
        ("dead", (Befall("vera", Status.DEAD),)),
        ("dying", (Befall("vera", Status.DYING),)),
        ("captured", (Mend("vera", "body", 4), Befall("vera", Status.CAPTURED))),
        ("overruled", (Mend("vera", "body", 4),)),
    ],
)
def test_each_fate(choice, effects):
    assert Stage(figure(wounds=5)).play("fate", choice).effects == effects


def test_death_can_be_reversed():
    played = Stage(figure(wounds=5, status=Status.DEAD), by_gm=True).play("fate", "overruled")
    assert played.effects == (Mend("vera", "body", 4), Befall("vera", Status.ACTIVE))


def test_someone_healed_while_the_gm_thought_is_not_healed_again():
    assert Stage(figure(wounds=5)).play("fate", "overruled", now=figure(wounds=3)).effects == ()


@pytest.mark.parametrize("status", [Status.DEAD, Status.TAKEN_OUT])
@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("roll", {"subject": "AGL"}),
        ("attack", {"subject": "gun", "target": "guard"}),
        ("damage", {"amount": 1}),
        ("aim", {"target": "guard"}),
        ("dodge", {}),
        ("reload", {"subject": "gun"}),
        ("spend", {"subject": "tech"}),
    ],
)
def test_only_the_gm_acts_for_someone_out_of_play(status, action, inputs):
    vera = figure(status=status, gear=(item("Glock 17", ammo=1),), points={"tech": 1})
    with pytest.raises(Refusal, match="Only the GM"):
        Stage(vera, guard()).play(action, **inputs)
    assert Stage(vera, guard(), by_gm=True).play(action, **inputs).headline
