"""What the Vltava Desk's agents have been told. Every GM-only text holds the word NIGHTJAR."""

from campaign.models import Seat
from campaign.reading.audiences import TABLE, only
from missions.demo.stage import do
from missions.files.orders.operations import reply, send_order
from missions.files.reports.operations import expose, file_report, pass_on
from missions.models import Dossier, Order, Report


def circulate(gm: Seat, jo: Seat, tom: Seat, priya: Seat, files: dict[str, Dossier]) -> None:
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
        text="The patient travels on ||Thursday, by the river road||. Tell nobody at "
        "the Directorate. I am to be paid on delivery.",
        about=files["Major Rusk"],
        source="Telephone tap",
        grade="A",
    )
    do(gm, file_report, call, only(jo, tom), only(tom))
    do(gm, file_report, Report(title="NIGHTJAR’s price", text="NIGHTJAR asks two million."))

    loyalty = "You answer to another service. It wants the cipher, and has no use for its designer."
    do(gm, send_order, priya, loyalty, Order.Sort.LOYALTY, decoys=True)
    do(priya, reply, priya, "I will photograph her notes before we reach the border.")
