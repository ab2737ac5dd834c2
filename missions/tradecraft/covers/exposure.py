"""Covers as one audience knows them. A failure that it did not see costs nothing in its eyes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db.models import Prefetch, Q, QuerySet

from campaign.models import Campaign, Change, Seat
from campaign.reading.audiences import TABLE, admits
from missions.models import Connection, Cover, Prop, Trial

Knows = Callable[[str], bool]  # whether an audience takes in the viewer


def as_seat(seat: Seat) -> Knows:
    return partial(admits, seat=seat)


def as_table(audience: str) -> bool:
    return audience == TABLE


def as_gm(audience: str) -> bool:
    return True


@dataclass(frozen=True)
class KnownCover:
    key: str
    name: str
    agent: str
    kept: bool  # the viewer may change it
    private: bool
    exposure: int
    secret_exposure: int  # the part of it from failures that only a GM saw
    limit: int
    # Records or, from `covers_of`, their projections.
    props: list[Any]
    connections: list[Any]
    legend: str = ""  # only from `covers_of`

    @property
    def blown(self) -> bool:
        return self.exposure >= self.limit

    @property
    def boxes(self) -> list[bool]:
        return [place < self.exposure for place in range(self.limit)]

    @property
    def flagged(self) -> list[Connection]:
        return [each for each in self.connections if self.blown and each.friendly]


def load_covers(campaign: Campaign, **filters: Any) -> list[Cover]:
    """The covers in use."""
    in_use = Cover.objects.filter(campaign=campaign, archived=False, character__archived=False)
    return _with_parts(in_use.filter(**filters))


def blown_covers(campaign: Campaign, since: int) -> list[Cover]:
    """Those in use, and those dropped after that stamp: dropping one does not undo its harm."""
    covers = [*load_covers(campaign), *_dropped(campaign, since)]
    return [each for each in covers if known(campaign, each, as_gm).blown]


def covers_to_trace(campaign: Campaign) -> list[KnownCover]:
    """What an organisation can follow up: the covers in use, and every one that was blown."""
    dropped = (known(campaign, each, as_gm) for each in _dropped(campaign, since=0))
    return [*known_covers(campaign, as_gm), *(each for each in dropped if each.blown)]


def _dropped(campaign: Campaign, since: int) -> list[Cover]:
    """Given up, or gone with their agent. A cover whose taking was undone never existed."""
    gone = Cover.objects.filter(Q(archived=True) | Q(character__archived=True), campaign=campaign)
    keys = {key for pair in gone.values_list("key", "character__key") for key in pair}
    removals = Change.objects.removals(campaign.pk, keys).filter(stamp__gt=since)
    removed = list(removals.values_list("record_key", flat=True))
    return _with_parts(
        gone.filter(Q(key__in=removed) | Q(character__key__in=removed, archived=False))
    )


def _with_parts(covers: QuerySet[Cover]) -> list[Cover]:
    connections = Connection.objects.filter(archived=False, dossier__archived=False)
    return list(
        covers.select_related("character__player")
        .prefetch_related(
            Prefetch("props", Prop.objects.filter(archived=False)),
            Prefetch("connections", connections.select_related("dossier")),
            Prefetch("trials", Trial.objects.select_related("roll")),
        )
        .order_by("character__stamp", "stamp")
    )


def known_covers(campaign: Campaign, knows: Knows, **filters: Any) -> list[KnownCover]:
    covers = load_covers(campaign, **filters)
    return [known(campaign, each, knows) for each in covers if knows(each.audience_of())]


def known(campaign: Campaign, cover: Cover, knows: Knows) -> KnownCover:
    trials = [each for each in cover.trials.all() if knows(each.audience_of())]
    return KnownCover(
        key=cover.key,
        name=cover.name,
        agent=cover.character.name,
        kept=knows(cover.character.keepers),
        private=cover.audience_of() != TABLE,
        exposure=max(0, cover.adjustment + sum(each.cost for each in trials)),
        secret_exposure=sum(each.cost for each in trials if each.secret),
        limit=campaign.game.house.cover_rules.limit,
        props=[each for each in cover.props.all() if knows(each.audience_of())],
        connections=[each for each in cover.connections.all() if knows(each.audience_of())],
    )


def covers_of(seat: Seat) -> list[KnownCover]:
    """With projections in place of their props and connections, so a template may have them."""
    knows = as_seat(seat)
    return [
        replace(
            cover,
            legend=record.text_for("legend", seat),
            props=[each.view(seat) for each in cover.props],
            connections=[each.view(seat) for each in cover.connections],
        )
        for record in load_covers(seat.campaign)
        if knows(record.audience_of())
        for cover in [known(seat.campaign, record, knows)]
    ]
