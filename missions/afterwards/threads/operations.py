from campaign import limits
from campaign.log.write import Draft, Write
from campaign.models import Seat
from campaign.reading.audiences import GM, TABLE
from missions.models import Thread
from rules.refusal import Refusal


def add_thread(write: Write, question: str, shown: bool = False) -> Thread:
    """A player's is always the table's."""
    audience = TABLE if shown or write.player else GM
    thread = Thread(question=question, audience=audience, author=write.player)
    return open_thread(_entry(write, "thread.opened", thread, thread.tell_presence()), thread)


def open_thread(draft: Draft, thread: Thread) -> Thread:
    _require_room(draft.write)
    return draft.untold().create(thread)  # a debrief that quoted it would outlast its hiding


def close_thread(write: Write, thread: Thread, answer: str = "") -> None:
    thread.refresh_from_db()
    if thread.closed:
        raise Refusal("That thread has already been closed.")
    answer = answer.strip()
    draft = _entry(write, "thread.closed", thread, "is answered" if answer else "is closed")
    draft.entry.reason = answer
    draft.set(thread, "closed", True)
    draft.untold().set(thread, "answer", answer)


def reopen_thread(write: Write, thread: Thread) -> None:
    """Its answer goes, so one that the GM wrote in secret cannot be shown with it later."""
    thread.refresh_from_db()
    if not thread.closed:
        raise Refusal("That thread is already open.")
    _require_room(write)
    draft = _entry(write, "thread.reopened", thread, "is open again")
    draft.set(thread, "closed", False)
    draft.untold().set(thread, "answer", "")


def show_thread(write: Write, thread: Thread, shown: bool) -> None:
    if shown:
        headline = "is a closed thread" if thread.closed else thread.tell_presence()
        draft = write.entry("thread.shown", thread, headline, audience=TABLE)
    else:
        draft = write.entry("thread.hidden", thread, "is now the GM’s")
    draft.set(thread, "audience", TABLE if shown else GM)
    draft.discard_if_empty()


def _require_room(write: Write) -> None:
    """Only those that the seat knows of count, or the refusal would give the others away."""
    seat = write.seat or Seat(campaign=write.campaign, is_gm=True)
    if Thread.objects.visible_to(seat).filter(closed=False).count() >= limits.THREADS:
        raise Refusal(f"At most {limits.THREADS} threads are open at once. Close one first.")


def _entry(write: Write, event: str, thread: Thread, headline: str) -> Draft:
    return write.entry(event, thread, headline, audience=thread.audience)
