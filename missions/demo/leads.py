from campaign.audiences import TABLE
from campaign.models import Seat
from missions.demo.stage import do
from missions.dossiers.operations import open_dossier, tie


def file_lead(gm: Seat, person: tuple[str, str], label: str, place: tuple[str, str]) -> None:
    """A person and a place, each a name and a text, and the paymaster whom only the GM knows."""
    who = do(gm, open_dossier, "person", *person, "Of great interest to [[NIGHTJAR]].", TABLE)
    where = do(gm, open_dossier, "place", *place, audience=TABLE)
    nightjar = do(gm, open_dossier, "person", "NIGHTJAR", "NIGHTJAR is always a day ahead.")
    do(gm, tie, who, label, where, TABLE)
    do(gm, tie, nightjar, "watches", who)
