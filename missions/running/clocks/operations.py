from campaign import limits
from campaign.log.write import Draft, Write
from campaign.reading.audiences import GM, TABLE
from missions.models import Clock, Mission
from missions.running.clocks.lines import check_segments
from rules.refusal import Refusal


def add_clock(
    write: Write,
    name: str,
    segments: int,
    mission: Mission | None = None,
    shown: bool = False,
    note: str = "",
) -> Clock:
    check_segments(segments)
    _require_room(write, mission)
    clock = Clock(campaign=write.campaign, mission=mission, shown=shown)
    clock.name, clock.segments, clock.note = name, segments, note
    return _entry(write, "clock.added", clock, f"is a new clock of {segments}").create(clock)


def tick(write: Write, clock: Clock, by: int = 1) -> None:
    clock = _fresh(write, clock)
    if not 0 <= clock.filled + by <= clock.segments:
        raise Refusal(f"{clock.name} is already at {clock.reading}.")
    draft = _entry(write, "clock.ticked", clock)
    draft.untold().add(clock, "filled", by)
    draft.entry.headline = clock.reading
    if clock.filled == clock.segments:
        draft.entry.event, draft.entry.verdict = "clock.filled", "Full"


def amend_clock(write: Write, clock: Clock, **values: object) -> None:
    """Sets any of its name, segments, note, `shown` and mission, the last by its key."""
    clock = _fresh(write, clock)
    if values.get("mission", clock.read("mission")) != clock.read("mission"):
        _require_room(
            write,
            Mission.objects.filter(campaign=write.campaign, key=values["mission"] or "").first(),
        )
    was, draft = clock.audience_of(), _entry(write, "clock.changed", clock)
    # Hide it first and show it last, so that the other changes are made behind the screen.
    placing = ("shown", "mission")
    for path in sorted(values, key=lambda path: (path in placing) != (was == TABLE)):
        draft.set(clock, path, values[path])
    entry, now = draft.entry, clock.audience_of()
    entry.subject, entry.headline = clock.name, clock.reading
    entry.quiet = entry.quiet and clock.quiet_edits
    if (was, now) == (GM, TABLE):
        entry.event, entry.audience = "clock.shown", TABLE
    elif (was, now) == (TABLE, GM):
        entry.event, entry.audience, entry.headline = "clock.hidden", GM, "is now secret"
    elif all(change.audience == GM for change in draft.changes):
        entry.audience = GM
    draft.discard_if_empty()


def _fresh(write: Write, clock: Clock) -> Clock:
    """Its audience rests on the state of play, which must be this write's."""
    clock.refresh_from_db()
    clock.campaign = write.campaign
    return clock


def _require_room(write: Write, mission: Mission | None) -> None:
    beside = Clock.objects.filter(campaign=write.campaign, mission=mission, archived=False)
    if beside.count() >= limits.CLOCKS:
        whose = "A mission" if mission else "The campaign"
        raise Refusal(f"{whose} has at most {limits.CLOCKS} clocks. Remove one first.")


def _entry(write: Write, event: str, clock: Clock, headline: str = "") -> Draft:
    audience, quiet = clock.audience_of(), clock.quiet_edits
    return write.entry(event, clock, headline, about=[clock.key], audience=audience, quiet=quiet)
