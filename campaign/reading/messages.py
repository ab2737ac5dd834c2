from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """What every web process is told. It holds no content: each renders for its own streams."""

    campaign: int = 0  # the primary key of one that has been written to
    seat: int = 0  # who wrote, if their page waits to hear that it is up to date
    submission: str = ""  # and by which key it will know
    signed_out: tuple[str, ...] = ()  # the labels of holds whose streams must end
