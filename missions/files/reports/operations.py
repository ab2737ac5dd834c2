"""Filing reports, handing out copies, blacking out and exposing."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import GM, admits, only
from campaign.texts.pictures.preparing import Prepared
from campaign.texts.reveals.operations import hide_from, set_cleared
from campaign.texts.slips.operations import send_slip, send_slips
from missions.files.handouts.operations import attach_uploads
from missions.files.notices import word_to
from missions.models import Copy, Report
from rules.refusal import Refusal
from rules.working import Line


def file_report(
    write: Write, report: Report, to: str = GM, cleared: str = GM, picture: Sequence[Prepared] = ()
) -> Report:
    """`to` and `cleared` are audiences: who gets a copy, and who can read its marked passages."""
    readers = _players(write, to)
    draft = _arrival(write, report, readers)
    draft.create(report)
    attach_uploads(draft, report, picture)
    hand_out(draft, report, readers, cleared)
    return report


def give(write: Write, report: Report, to: str, cleared: str = GM) -> None:
    report.refresh_from_db()
    if report.ungiven_clue:
        raise Refusal("That is a clue. Give it from the GM screen while its mission is running.")
    readers = _chosen(write, to)
    hand_out(_arrival(write, report, readers), report, readers, cleared)


def pass_on(write: Write, report: Report, to: str) -> None:
    """Each reader has an entry of their own, and so learns nothing of the others."""
    giver = write.seat
    report.refresh_from_db()
    if giver is None or not report.held_by(giver):
        raise Refusal("You no longer hold that report.")
    cleared = report.cleared_for(giver) & report.passages_of("text").keys()
    for reader in _chosen(write, to):
        headline = f"passes {reader} a report: {report.name}"
        draft = word_to(write, "report.given", [giver, reader], giver.name, headline, report.key)
        _deliver(draft, Copy(report=report, reader=reader, giver=giver), cleared)
        send_slip(draft, report, "Report passed on", only(reader))


def amend(
    write: Write, report: Report, values: Mapping[str, Any], picture: Sequence[Prepared] = ()
) -> None:
    report.refresh_from_db()
    was_stamped = report.stamped_false
    draft = write.entry(
        "report.amended", report, "is amended", about=[report.key], quiet=report.quiet_edits
    )
    for field, value in values.items():
        draft.set(report, field, value)
    attach_uploads(draft, report, picture)
    if was_stamped and not report.false:
        readers, headline = _players(write, report.audience_of()), f"true after all: {report.name}"
        word = word_to(write, "report.cleared", readers, "Report", headline, report.key)
        word.set(report, "exposed", False)
    elif not was_stamped:  # a lie that is planted again has yet to be found out
        draft.set(report, "exposed", False)
    draft.discard_if_empty()


def clear_passages(write: Write, report: Report, readers: Mapping[Seat, set[str]]) -> None:
    """Each of these readers can then read those passages and no others."""
    draft = write.entry("report.redacted", report, "has different passages blacked out")
    report.refresh_from_db()
    marked = report.passages_of("text").keys()
    for reader, cleared in readers.items():
        before = report.cleared_for(reader) & marked
        set_cleared(draft, report, cleared - before, reader.key, cleared=True)
        for key in sorted(before - cleared):
            hide_from(draft, report, key, reader.key)
    draft.discard_if_empty()


def expose(write: Write, report: Report) -> None:
    report.refresh_from_db()
    if report.exposed or not report.false:
        raise Refusal("Only a false report can be exposed, and only once.")
    readers = _players(write, report.audience_of())
    headline = f"exposed as false: {report.name}"
    draft = word_to(write, "report.exposed", readers, "Report", headline, report.key)
    draft.set(report, "exposed", True)
    send_slips(draft, report, "Exposed as false")


def hand_out(
    draft: Draft,
    report: Report,
    readers: list[Seat],
    cleared: str = GM,
    slip: str = "Report received",
) -> None:
    for reader in readers:
        keys = report.marked_passages() if admits(cleared, reader) else []
        _deliver(draft, Copy(report=report, reader=reader), keys)
        if slip:
            send_slip(draft, report, slip, only(reader))


def _arrival(write: Write, report: Report, readers: list[Seat]) -> Draft:
    # The text stays out of the log, which could not black it out again.
    headline = f"{'received' if readers else 'filed'}: {report.name}"
    event = "report.given" if readers else "report.filed"
    draft = word_to(write, event, readers, "Report", headline, report.key)
    if readers:
        draft.say(Line(f"To {', '.join(each.name for each in readers)}"), GM)
    return draft


def _deliver(draft: Draft, copy: Copy, cleared: Collection[str]) -> None:
    """A first copy shows only these passages, whatever one that was taken back showed."""
    report, reader = copy.report, copy.reader
    if not report.held_by(reader):
        stale = {key for key, readers in report.cleared.items() if reader.key in readers}
        set_cleared(draft, report, stale - set(cleared), reader.key, cleared=False)
    copy.audience = only(reader)
    draft.create(copy)
    set_cleared(draft, report, cleared, reader.key, cleared=True)


def _players(write: Write, audience: str) -> list[Seat]:
    players = write.campaign.seats.players()
    return [each for each in players if admits(audience, each) and each != write.seat]


def _chosen(write: Write, audience: str) -> list[Seat]:
    if readers := _players(write, audience):
        return readers
    raise Refusal("Choose who gets it.", "to")
