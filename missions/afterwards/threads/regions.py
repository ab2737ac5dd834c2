from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.afterwards.threads.projections import threads_for
from missions.models import Thread


@region("afterwards/threads/list.html", reads=(Thread,))
def open_threads(seat: Seat, own_page: bool = False) -> Context:
    return {"threads": threads_for(seat, closed=False), "own_page": own_page}
