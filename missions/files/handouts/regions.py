from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.files.handouts.projections import HANDOUTS, at_hand, holder_of, tiles_on
from missions.models import Pin


@region("files/handouts/gallery.html", reads=HANDOUTS)
@region("files/handouts/photo.html", reads=HANDOUTS)
def gallery(seat: Seat, record_type: str, key: str) -> Context:
    holder = holder_of(seat, record_type, key)
    tiles = tiles_on(holder, seat) if holder else []
    under = [each for each in tiles if not (each.placed or each.photo)]
    return {
        "record_type": record_type,
        "key": key,
        "photo": next((each.picture for each in tiles if each.photo), None),
        "tiles": [each for each in tiles if each in under or each.picture.kept],
        "alone": under[0] if len(under) == 1 else None,
        "keeps": bool(holder and holder.kept_by(seat)),
    }


@region("files/handouts/at_hand.html", reads=(*HANDOUTS, Pin))
def on_the_gm_screen(seat: Seat) -> Context:
    return {"rows": at_hand(seat)}
