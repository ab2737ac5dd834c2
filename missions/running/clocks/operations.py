from campaign.log.write import Write
from missions.models import Clock, Mission


def add_clock(
    write: Write,
    name: str,
    segments: int,
    mission: Mission | None = None,
    shown: bool = False,
    note: str = "",
) -> Clock:
    clock = Clock(mission=mission, name=name, segments=segments, shown=shown, note=note)
    quiet = bool(mission and mission.quiet_edits)
    return write.entry("clock.added", clock, f"0 of {segments}", quiet=quiet).create(clock)
