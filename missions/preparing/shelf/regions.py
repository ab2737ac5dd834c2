"""The parts that every page of a mission on the shelf has."""

from typing import Any

from django.db.models import Count, Q

from campaign.models import Seat
from campaign.reading.regions import region
from missions.models import Mission, Scene
from missions.models.missions import codename_in


@region("preparing/shelf/list.html", reads=(Mission, Scene))
def shelf(seat: Seat, chosen: str) -> dict[str, Any]:
    present = Q(scenes__archived=False)
    missions = Mission.objects.visible_to(seat).values(
        "pk", "key", "stamp", "title", "started", "ended", "outcome"
    )
    counted = missions.annotate(
        all_scenes=Count("scenes", filter=present),
        played=Count("scenes", filter=present & Q(scenes__done=True)),
    )
    rows = [{**each, "name": codename_in(each["title"]) or "Untitled"} for each in counted]
    rows.sort(key=lambda each: -(each["ended"] or each["started"] or each["stamp"]))
    running = seat.campaign.state.mission
    resting = [each for each in rows if each["key"] != running and each["ended"] is None]
    return {
        "chosen": chosen,
        "running": [each for each in rows if each["key"] == running],
        "put_aside": [each for each in resting if each["started"] is not None],
        "prepared": [each for each in resting if each["started"] is None],
        "closed": [each for each in rows if each["ended"] is not None],
    }
