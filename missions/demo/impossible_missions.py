"""The Vltava Desk, in mid-mission. Every GM-only text holds the code word NIGHTJAR."""

from campaign.calendar.operations import start_session
from campaign.house.operations import set_table
from campaign.log.undo import undo
from campaign.log.values.edits import set_value
from campaign.models import Campaign, Entry
from characters.actions.operations import take_offer
from characters.gear.operations import add_item
from characters.models import Character
from missions.demo.handouts import pin_a_plan
from missions.demo.leads import lurk
from missions.demo.stage import (
    act,
    brief,
    do,
    enlist,
    fight,
    next_turn,
    plan_force,
    sit_down,
    stock,
    weapon,
)
from missions.demo.tradecraft import furnish
from missions.files.people.operations import file_opponent
from missions.running import operations as missions
from rules.figures import Phase

BRIEFING = {
    "title": "Glass Orchard",
    "place": "The Orlik clinic, outside Prague",
    "deadline": "Friday at dawn",
    "drop": "Photo booth, Wien Südbahnhof",
    "tape": (
        "Good evening, Miles Harrow. Dr Irena Sokol designed the ciphers that half a continent "
        "trusts. Last month she asked to retire, and was admitted to the Orlik clinic for her "
        "nerves.\n\nMajor Rusk keeps the keys and the visitors’ book. On Friday at dawn he will "
        "put her on a train that has no timetable.\n\nA laundry driver named Pavel owes us a "
        "favour, but only one. No patient is to be harmed.\n\nShould you be caught, we shall "
        "read about it with surprise."
    ),
    "objective": "Bring Dr Sokol to Vienna, and leave Major Rusk sure that he signed her out.",
    "setback": "NIGHTJAR has had Dr Sokol moved to the east wing, and a double put in her bed.",
    "truth": "Dr Sokol left a flaw in her last cipher, and NIGHTJAR means to have it out of her.",
    "obstacles": (
        "The porter knows every face, and reports to NIGHTJAR. Wear one that he knows, or ride in"
        " with the laundry.\n\nThe ward is locked at nine. Pick the lock, or give the night "
        "sister a reason to open it.\n\nNobody leaves without Rusk’s signature. Forge it, or slip"
        " the form among his bills."
    ),
}


def build() -> Campaign:
    gm, jo, tom, priya = sit_down("The Vltava Desk", "impossible_missions", "Jo", "Tom", "Priya")
    do(gm, set_table, "cool", True)
    do(gm, start_session, [jo.key, tom.key, priya.key])
    miles = enlist(tom, "Team Leader", "Miles Harrow", "German", "Czech")
    anton = enlist(priya, "Deep Agent", "Anton Reyes", "Russian", "Spanish", "Piano")
    vera = enlist(jo, "Impostor", "Vera Lindqvist", "Czech")
    pistol = do(tom, add_item, miles, "Glock 17")
    do(jo, add_item, vera, "Lockpicks")
    do(jo, add_item, vera, "Ruger Blackhawk")
    do(gm, add_item, vera, "Cigarette case", "A gift from Pavel.", "NIGHTJAR has bugged it.")
    do(priya, set_value, do(priya, add_item, anton, "Kevlar Vest"), "worn", True)
    do(jo, set_value, vera, "notes", "Rusk signs with his left hand. Laundry van leaves at five.")
    do(gm, set_value, vera, "gm_notes", "NIGHTJAR knew her in Stockholm.")

    furnish(gm, jo, tom, priya)
    pin_a_plan(gm)
    brief(gm, BRIEFING)
    plan_force(gm, "Guard", "NIGHTJAR's reserves", "92")
    do(gm, missions.move_to, Phase.PREP_TIME)
    act(tom, miles, "spend", subject="insight")
    act(priya, anton, "spend", subject="tech", text="Audio Bugs")
    act(jo, vera, "roll", "6 5 4 2 1", subject="Disguise", making="night nurse")

    do(gm, missions.move_to, Phase.MISSION_TIME)
    guards = stock(gm, "Guard", 3)
    nightjar = lurk(gm, "NIGHTJAR is watching the loading bay from the roof.")
    do(gm, file_opponent, nightjar)
    failed = act(priya, anton, "roll", "3 2 1 1", subject="Sincerity", difficulty=2)
    do(priya, take_offer, failed, 0)

    def shoot(guard: Character, target: Character, *answers: str) -> Entry:
        return act(
            gm, guard, "attack", *answers, subject=weapon(guard), target=target.key, way="skill"
        )

    fight(gm, "Loading bay", guards, [anton], [vera], [miles])
    do(gm, undo, shoot(guards[0], miles, "3 2"), reason="Miles was behind the van.")
    shoot(guards[1], vera, "5 2", "0", "6 4", "5 3 2")
    act(tom, miles, "aim", target=guards[0].key)
    for _ in range(6):
        next_turn(gm)
    act(gm, nightjar, "roll", subject="Awareness", difficulty=3, secret=True)
    act(
        gm,
        miles,
        "attack",
        "6 5",
        "0",
        "4 2 1",
        "4 3 2 1",
        "4",
        subject=pistol.key,
        target=guards[0].key,
    )
    act(jo, vera, "roll", "5 3 2", subject="Sincerity", way="skill")
    return gm.campaign
