"""The Vltava Desk's files. Every GM-only text holds the code word NIGHTJAR."""

from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE, only
from campaign.texts.slips.operations import put_away
from campaign.texts.slips.projections import waiting_for
from characters.models import Character
from missions.demo.notes import PRAGUE, import_notes
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, tie
from missions.files.messages.operations import message_gm, message_player
from missions.files.people.operations import file_stranger
from missions.files.reports.operations import expose, file_report, pass_on
from missions.models import Connection, Dossier, Report
from missions.tradecraft.covers.operations import add_cover, add_prop, connect, try_cover
from missions.tradecraft.heat.countermoves import answer
from missions.tradecraft.heat.levels import step_heat

PERSON, ORGANISATION, PLACE, THING, NOTE = Dossier.Sort.values
# Sort, name, what the table may read, and the GM's part.
DOSSIERS = [
    (
        PERSON,
        "Major Rusk",
        "Head of security at the [[Orlik clinic]], on loan from the [[Ninth Directorate]].\n\n"
        "- Signs with his **left** hand\n- Never lets the [[visitors’ book]] out of his sight\n"
        "- Loses at cards on Tuesdays, at the [[Café Meridian]]\n\n"
        "> I have never lost a patient. Some have been *transferred*.",
        "[[NIGHTJAR]] has bought up his card debts.",
    ),
    (
        PERSON,
        "Dr Irena Sokol",
        "Designer of the [[Orchard cipher]]. She asked to retire, and woke in the "
        "[[Orlik clinic]] with [[Major Rusk]] at the door.",
        "She taught [[NIGHTJAR]] mathematics, and would know the voice.",
    ),
    (
        PERSON,
        "Pavel",
        "---\nhandler: NIGHTJAR\n---\n"
        "Drives the laundry van to the [[Orlik clinic]]. He owes us one favour, and keeps count. "
        "%%NIGHTJAR pays him better.%%\n\n"
        "| Round | In | Out |\n|---|---|---|\n"
        "| Tuesday | 4:30 | ==5:00== |\n| Friday | 6:00 | 6:20 |\n\n"
        "> [!secret] Under the sheets\n> He carries NIGHTJAR’s post to the east wing.",
        "[[NIGHTJAR]] knows where his sister lives.",
    ),
    (PERSON, "Élodie Marchand", "Runs the [[Café Meridian]], and our post through it.", ""),
    (
        ORGANISATION,
        "Ninth Directorate",
        "Guards the state’s secrets by guarding the people who know them.",
        "Its director does not know that [[NIGHTJAR]] exists.",
    ),
    (PLACE, "Orlik clinic", "Forty beds, two wings and one gate. The wards lock at nine.", ""),
    (PLACE, "Café Meridian", "Our safe house is over the kitchen. Ask for the corner table.", ""),
    (THING, "Orchard cipher", "Half a continent trusts it.", "NIGHTJAR wants its flaw."),
    (THING, "Visitors’ book", "Nobody leaves the [[Orlik clinic]] without a line in it.", ""),
]
FOLDERS = {PERSON: "Cast", ORGANISATION: "Cast/Services", PLACE: "Places"}
LOOSE_ENDS = """---
aliases: [NIGHTJAR’s timetable]
tags: [prep]
---
NIGHTJAR meets [[Cast/Major Rusk]] on Tuesday, and still needs [[The forger]]. #next-evening"""
TIES = [
    ("Major Rusk", "works for", "Ninth Directorate", TABLE),
    ("Major Rusk", "guards", "Dr Irena Sokol", TABLE),
    ("Major Rusk", "keeps", "Visitors’ book", TABLE),
    ("Major Rusk", "gambles at", "Café Meridian", TABLE),
    ("Major Rusk", "owes", "NIGHTJAR", GM),
    ("Ninth Directorate", "runs", "Orlik clinic", TABLE),
    ("Ninth Directorate", "watches", "Café Meridian", GM),
    ("Ninth Directorate", "has a file on", "Pavel", GM),
    ("Dr Irena Sokol", "is held at", "Orlik clinic", TABLE),
    ("Dr Irena Sokol", "designed", "Orchard cipher", TABLE),
    ("Pavel", "delivers to", "Orlik clinic", TABLE),
    ("Élodie Marchand", "runs", "Café Meridian", TABLE),
    ("NIGHTJAR", "betrayed", "Dr Irena Sokol", GM),
]
Role = Connection.Role


def furnish(gm: Seat, jo: Seat, tom: Seat, priya: Seat) -> None:
    import_notes(gm, PRAGUE)
    files = _dossiers(gm)
    for player in (jo, tom, priya):  # those are old news
        do(player, put_away, [each.key for each in waiting_for(player)])
    _what_jo_knows(gm, jo, files)
    _circulate(gm, jo, tom, priya, files)
    _go_under_cover(gm, jo, files)
    _meet_the_landlady(gm)


def _dossiers(gm: Seat) -> dict[str, Dossier]:
    files = {
        row[1]: do(gm, open_dossier, *row, audience=TABLE, folder=FOLDERS.get(row[0], ""))
        for row in DOSSIERS
    }
    do(gm, open_dossier, NOTE, "Loose ends", LOOSE_ENDS, folder="NIGHTJAR")
    files["NIGHTJAR"] = do(
        gm, open_dossier, PERSON, "NIGHTJAR", "NIGHTJAR sells ciphers, and those who make them."
    )
    for source, label, target, audience in TIES:
        do(gm, tie, files[source], label, files[target], audience)
    return files


def _what_jo_knows(gm: Seat, jo: Seat, files: dict[str, Dossier]) -> None:
    do(gm, tie, files["Pavel"], "informs for", files["Major Rusk"], jo.key)
    text = "Saw my shoes and said nothing. Is she afraid of [[Major Rusk]], or waiting for a price?"
    sister = do(jo, open_dossier, PERSON, "The night sister", text)
    do(jo, tie, sister, "works at", files["Orlik clinic"])


def _circulate(gm: Seat, jo: Seat, tom: Seat, priya: Seat, files: dict[str, Dossier]) -> None:
    moved = Report(
        title="Sokol has left the country",
        text="Seen boarding the night train to Vienna, with one suitcase.",
        about=files["Dr Irena Sokol"],
        source="A porter at the main station",
        grade="D",
        false=True,
    )
    do(gm, expose, do(gm, file_report, moved, TABLE))
    gate = Report(
        title="The gate is unmanned on Sundays",
        text="Both guards go to supper at eight, and leave the key under the lamp.",
        about=files["Orlik clinic"],
        source="Pavel",
        grade="B",
        false=True,
    )
    do(jo, pass_on, do(gm, file_report, gate, only(jo)), only(priya))
    call = Report(
        title="A call from Rusk’s office",
        text="The patient travels on ||other papers than ours||. Tell nobody at "
        "the Directorate. I am to be paid on delivery.",
        about=files["Major Rusk"],
        source="Telephone tap",
        grade="A",
    )
    do(gm, file_report, call, only(jo, tom), only(tom))
    do(gm, file_report, Report(title="NIGHTJAR’s price", text="NIGHTJAR asks two million."))

    loyalty = "You answer to another service. It wants the cipher, and has no use for its designer."
    do(gm, message_player, priya, loyalty, loyalty=True, decoys=True)
    do(priya, message_gm, "I will photograph her notes before we reach the border.")


def _go_under_cover(gm: Seat, jo: Seat, files: dict[str, Dossier]) -> None:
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


def _meet_the_landlady(gm: Seat) -> None:
    want, quirk = "To know where NIGHTJAR goes at night", "Counts change twice, aloud"
    do(gm, file_stranger, "Božena Fialová", "Landlady", want, quirk, met=True)
