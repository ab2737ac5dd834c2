from collections.abc import Iterable

from django.dispatch import Signal

from campaign.log.write import Draft, Write
from campaign.models import GameSession, Seat
from campaign.reading.audiences import TABLE
from rules.refusal import Refusal
from rules.working import Line

# Sent with `draft`, for whatever a game gives back at the start of an evening.
session_started = Signal()


def start_session(write: Write, present: Iterable[str], note: str | None = None) -> GameSession:
    """If the last session was never ended, it ends at its last entry and gets the `note`."""
    state, last_stamp = write.campaign.state, write.campaign.stamp
    earlier = GameSession.objects.filter(campaign=write.campaign, archived=False)
    number = max(earlier.values_list("number", flat=True), default=0) + 1
    session = GameSession(number=number, audience=TABLE)
    draft = write.entry("game_session.started", session, "begins", audience=TABLE)
    if forgotten := state.open_session:
        draft.set(forgotten, "ended", max(last_stamp, forgotten.began))
        _leave_note(draft.untold(), forgotten, forgotten.note if note is None else note)
    session.began = draft.entry.stamp
    draft.create(session)
    draft.set(state, "session", session.key)
    _take_register(draft, session, present)
    session_started.send(GameSession, draft=draft)
    return session


def mark_present(write: Write, present: Iterable[str]) -> None:
    session = _under_way(write)
    before, now = set(session.present.split()), set(present)
    if before != now:
        seats = write.campaign.seats.all()
        moves = [
            f"{verb} {', '.join(names)}"
            for verb, keys in (("is joined by", now - before), ("goes on without", before - now))
            if (names := [each.name for each in seats if each.key in keys])
        ]
        draft = write.entry("attendance.changed", session, " and ".join(moves), audience=TABLE)
        _take_register(draft, session, now)


def end_session(write: Write, note: str) -> None:
    session = _under_way(write)
    draft = write.entry("game_session.ended", session, "ends", audience=TABLE).untold()
    draft.set(session, "ended", draft.entry.stamp)
    _leave_note(draft, session, note)


def _leave_note(draft: Draft, session: GameSession, note: str) -> None:
    draft.set(session, "note", note.strip())
    if note.strip():
        draft.say(Line(note.strip(), lead="Where we stopped:", role="markdown"))


def _take_register(draft: Draft, session: GameSession, present: Iterable[str]) -> None:
    seats = draft.write.campaign.seats.filter(key__in=list(present))
    draft.set(session, "present", " ".join(seat.key for seat in seats))
    if seats:
        draft.say(Line(", ".join(seat.name for seat in seats), lead="Present:"))


def _under_way(write: Write) -> GameSession:
    session = write.campaign.state.open_session
    if session is None:
        raise Refusal("No game session is under way.")
    return session


def mark_one(write: Write, seat: Seat, *, here: bool) -> None:
    """For a player who arrives late or leaves early."""
    session = _under_way(write)
    if here != (seat.key in session.present.split()):
        headline = "is here" if here else "is away tonight"
        draft = write.entry(
            "attendance.changed", seat.name, headline, about=[session.key], audience=TABLE
        )
        set_presence(draft, seat, here=here)


def set_presence(draft: Draft, seat: Seat, *, here: bool) -> None:
    if session := draft.write.campaign.state.open_session:
        others = [key for key in session.present.split() if key != seat.key]
        draft.set(session, "present", " ".join(others + [seat.key] * here))
