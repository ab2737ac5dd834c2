"""Covers and heat for the demos."""

from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE
from characters.models import Character
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, tie
from missions.models import Connection, Dossier
from missions.tradecraft.covers.operations import add_cover, add_prop, connect, try_cover
from missions.tradecraft.heat.countermoves import answer
from missions.tradecraft.heat.levels import step_heat

Role = Connection.Role


def sketch_cover(gm: Seat, player: Seat, name: str, legend: str, contact: str, enemy: str) -> None:
    """A cover with one contact, and an enemy so curious that the GM is offered a countermove."""
    cover = do(player, add_cover, Character.objects.filter(player=player)[0], name, legend)
    friend = do(gm, open_dossier, Dossier.Sort.PERSON, contact, audience=TABLE)
    do(player, connect, cover, friend, Role.CONTACT)
    organisation = do(gm, open_dossier, Dossier.Sort.ORGANISATION, enemy, audience=TABLE)
    do(gm, tie, organisation, "has a file on", friend)
    do(gm, step_heat, organisation, 3)


def go_under_cover(gm: Seat, jo: Seat, files: dict[str, Dossier]) -> None:
    """Vera's cover has failed once, and the Directorate has begun to wonder."""
    vera = Character.objects.get(player=jo)
    legend = "A relief nurse from Brno. Widowed, devout, and glad of the night shifts."
    nurse = do(jo, add_cover, vera, "Sister Agathe Novak", legend, TABLE)
    do(jo, add_prop, nurse, "Nursing certificate", 4)
    do(jo, connect, nurse, files["Pavel"], Role.VOUCHES)
    do(jo, connect, nurse, files["Café Meridian"], Role.SAFE_HOUSE)
    do(jo, connect, nurse, files["Major Rusk"], Role.MET)
    do(gm, connect, nurse, files["NIGHTJAR"], Role.MET, GM)
    do(jo, try_cover, nurse, {"subject": "Sincerity", "way": "skill"}, faces="1 2 3")

    directorate = files["Ninth Directorate"]
    do(gm, step_heat, directorate, 3)
    do(gm, answer, directorate, "Curious", files["Café Meridian"].key)
