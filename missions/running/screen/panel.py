"""The side panel. What it shows is in the page's address, so it is as live as the rest."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from campaign.texts.renderer import Renderer
from campaign.texts.sources import Text
from characters.figures import CHARACTERS, cast
from characters.models import Character
from characters.sheets.profiles import profile
from missions.files.dossiers.names import index_of
from missions.files.dossiers.projections import known_ties, known_to
from missions.models import Dossier, Tie
from missions.preparing.cast.lines import unlinked
from missions.running.screen.projections import IN_PLAY
from missions.running.screen.regions import TEXTS, texts

MOST_TIES = 12  # the dossier's own page has the rest

region("running/screen/briefing.html", reads=(*IN_PLAY, *TEXTS, Character))(texts)


@region("running/screen/notes.html", reads=(*IN_PLAY, *TEXTS))
def notes(seat: Seat) -> Context:
    """Until a written mission is kept, its cast has no dossiers for their names to lead to."""
    context = texts(seat)
    if not (mission := context["mission"]):
        return context
    listed = Text.source(unlinked(mission.cast)) if mission.unkept else mission.cast
    return {**context, "cast": listed}


@region("running/screen/dossier.html", reads=(*TEXTS, Tie))
def dossier(seat: Seat, key: str) -> Context:
    """`key` is whatever the address holds, so the database is asked only for one that exists."""
    on_file = Dossier.objects.visible_to(seat).select_related("character", "author")
    found = on_file.filter(key=key).first() if key in index_of(seat.campaign).by_key else None
    if found is None:
        return {}
    found.campaign = seat.campaign
    ends = ("source__key", "source__name", "label", "target__key", "target__name")
    return {
        "dossier": found.view(seat),
        "character": found.character.key if found.character else "",
        "known_to": known_to(found, seat),
        "ties": list(dict.fromkeys(known_ties(seat, found).values_list(*ends)[:MOST_TIES])),
        "renderer": Renderer(seat),
    }


@region("running/screen/numbers.html", reads=CHARACTERS)
def numbers(seat: Seat, character: str) -> Context:
    found = (each for each in cast(seat.campaign) if each.key == character)
    return {"who": next((profile(each, seat) for each in found), None)}
