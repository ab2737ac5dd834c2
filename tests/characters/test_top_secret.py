"""Top Secret/S.I. in a real campaign: overrides, Luck, dropped weapons and the clock."""

import pytest

from campaign.models import Campaign
from characters.actions.events import pass_time
from characters.actions.operations import take_offer
from characters.figures import figure, load
from missions.demo.stage import act, do
from missions.demo.top_secret import build

pytestmark = pytest.mark.django_db


def test_the_gm_replaces_outcomes_spends_luck_and_lets_time_pass():
    campaign = build()
    gm, kit = campaign.seats.get(is_gm=True), campaign.seats.get(name="Kit")

    def now(name):
        return load(Campaign.objects.get(), name=name)[0]

    def take(entry, label):
        labels = [offer["label"] for offer in entry.working["offers"]]
        do(gm, take_offer, entry, labels.index(label))

    rosa, guard = now("Rosa Quill"), now("Guard 2")
    take(act(kit, rosa, "attack", "99", subject="stun", target=guard.key), "Make it a Success")
    assert figure(now("Guard 2")).condition("stunned")
    assert not figure(now("Rosa Quill")).condition("slow")

    take(act(gm, rosa, "damage", points=3, location="head"), "Spend 1 of Rosa Quill’s Luck")
    spared = figure(now("Rosa Quill"))
    assert (spared.wounds["head_bruises"], spared.points("luck")) == (0, 3)
    assert "luck" not in figure(now("Rosa Quill"), kit).pools

    for wounds in (2, 1):
        do(gm, pass_time, 12 * 60)
        assert figure(now("Rosa Quill")).wounds["left_arm_wounds"] == wounds

    act(gm, now("Tomas Reyes"), "attack", "30", "none", subject="drop", target=guard.key)
    (cosh,) = figure(now("Guard 2")).gear
    assert cosh.traits == {"dropped": True}
    act(gm, guard, "move", subject=cosh.key)
    assert not figure(now("Guard 2")).gear[0].traits
