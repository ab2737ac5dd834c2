from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.models import Thread


@region("afterwards/threads/list.html", reads=(Thread,))
def open_threads(seat: Seat, own_page: bool = False) -> Context:
    threads = Thread.objects.visible_to(seat).filter(closed=False)
    return {"threads": [each.view(seat) for each in threads], "own_page": own_page}
