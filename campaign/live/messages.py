from dataclasses import dataclass


@dataclass(frozen=True)
class Push:
    seats: tuple[int, ...]
    html: str


@dataclass(frozen=True)
class Message:
    """What one write sends to the web processes. Seats are named by primary key."""

    # Taken after the commit and before rendering, so the regions hold every earlier write.
    stamp: int
    pushes: tuple[Push, ...] = ()
    dismissed: tuple[int, ...] = ()  # their streams end, and their pages load afresh
    signed_out: tuple[str, ...] = ()  # the same for single devices, by the labels of their holds

    def by_seat(self) -> dict[int, str]:
        html: dict[int, str] = {}
        for push in self.pushes:
            for seat in push.seats:
                html[seat] = html.get(seat, "") + push.html
        return html
