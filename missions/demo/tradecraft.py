"""The Vltava Desk's files. Every GM-only text holds the code word NIGHTJAR."""

from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE
from missions.demo.covers import go_under_cover
from missions.demo.intelligence import circulate
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier, tie
from missions.models import Dossier

PERSON, ORGANISATION, PLACE, THING = Dossier.Sort.values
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
        "Drives the laundry van to the [[Orlik clinic]]. He owes us one favour, and keeps count.",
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


def furnish(gm: Seat, jo: Seat, tom: Seat, priya: Seat) -> None:
    files = _dossiers(gm)
    _what_jo_knows(gm, jo, files)
    circulate(gm, jo, tom, priya, files)
    go_under_cover(gm, jo, files)


def _dossiers(gm: Seat) -> dict[str, Dossier]:
    files = {row[1]: do(gm, open_dossier, *row, audience=TABLE) for row in DOSSIERS}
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
