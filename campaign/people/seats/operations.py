"""Who sits at the table. The log notes these changes, but they are not undone."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign import limits
from campaign.calendar.operations import set_presence
from campaign.house.tables import tables_of
from campaign.keys import now
from campaign.log.values.texts import check_text
from campaign.log.write import Write
from campaign.models import Campaign, Entry, HouseRules, Link, Seat, StateOfPlay, User
from campaign.models.house import no_tables
from campaign.models.seats import NAMELESS_GM
from campaign.reading.audiences import TABLE
from rules.refusal import Refusal
from rules.registry import chosen_game, load_game
from rules.words import fold

SEAT_LINK_LIFE = timedelta(days=7)


@transaction.atomic
def found_campaign(name: str, choice: str, owner: User | None, gm_name: str = NAMELESS_GM) -> Seat:
    """Make a campaign of a game or a starting point, and return its first GM's seat."""
    game_key, tables = chosen_game(choice)
    secret = {name for name, table in tables_of(load_game(game_key)).items() if table.secret}
    campaign = Campaign.objects.create(name=name, game_key=game_key, owner=owner)
    StateOfPlay.objects.create(campaign=campaign, stamp=now(), audience=TABLE)
    HouseRules.objects.create(
        campaign=campaign,
        stamp=now(),
        audience=TABLE,
        tables=no_tables() | {name: tables[name] for name in tables if name not in secret},
        secret_tables=no_tables() | {name: tables[name] for name in tables if name in secret},
    )
    campaign.links.create(purpose=Link.Purpose.JOIN, reusable=True)
    return campaign.seats.create(name=gm_name, is_gm=True, user=owner)


def add_seat(write: Write, name: str, *, is_gm: bool = False, user: User | None = None) -> Seat:
    check_text(name, limits.NAME, "name")
    names = write.campaign.seats.at_the_table().values_list("name", flat=True)
    if len(names) >= limits.SEATS:
        raise Refusal(f"This table is full: a campaign has at most {limits.SEATS} seats.")
    if fold(name) in map(fold, names):
        raise Refusal(
            f"{name} is already at this table. Use another name, "
            "or ask the GM for a link that puts that seat on this phone.",
            "name",
        )
    seat = write.campaign.seats.create(name=name, is_gm=is_gm, user=user)
    _note(write, "seat.joined", seat, "joins as a GM" if is_gm else "joins the table")
    if not is_gm:  # whoever joins during a game session is at it
        set_presence(write.drafts[-1], seat, here=True)
    return seat


def remove_seat(write: Write, seat: Seat) -> None:
    _spare(write, seat)
    cancel_links(write, seat)
    seat.grants.all().delete()
    seat.removed, seat.user = True, None
    seat.save(update_fields=["removed", "user"])
    _note(write, "seat.left", seat, "leaves the table")


def set_role(write: Write, seat: Seat, *, is_gm: bool) -> None:
    _spare(write, seat)
    cancel_links(write, seat)  # one sent to a player must not turn into a GM's
    seat.is_gm = is_gm
    seat.save(update_fields=["is_gm"])
    _note(write, "seat.changed", seat, "is now a GM" if is_gm else "is now a player")


def cancel_links(write: Write, seat: Seat) -> None:
    """The seat's own and, if it is a GM's, the unused ones that it may have seen for others."""
    seat.links.all().delete()
    if seat.is_gm:
        Link.objects.filter(seat__campaign=write.campaign, reusable=False).delete()


def invitation(campaign: Campaign) -> Link:
    return campaign.links.get(purpose=Link.Purpose.JOIN)


def renew_invitation(write: Write) -> None:
    invitation(write.campaign).delete()
    write.touch(write.campaign.links.create(purpose=Link.Purpose.JOIN, reusable=True))


def seat_link(seat: Seat) -> Link:
    """A one-use link. One that is still unused is shown again, as it may have been sent."""
    return Link.objects.update_or_create(
        purpose=Link.Purpose.SEAT,
        seat=seat,
        reusable=False,
        expires__gt=timezone.now(),
        defaults={"expires": timezone.now() + SEAT_LINK_LIFE},
    )[0]


def spare_owners_seat(asker: Seat | None, seat: Seat) -> None:
    if asker and seat.guarded_from(asker):
        raise Refusal("Only the account that owns this campaign can do that to its own seat.")


def _spare(write: Write, seat: Seat) -> None:
    """Refuses a change that could leave a campaign without a GM, or lock its owner out."""
    if seat == write.seat:
        raise Refusal("Another GM must do that to your own seat.")
    if seat.owns_campaign:
        raise Refusal(f"{seat} owns this campaign, and keeps that seat.")
    spare_owners_seat(write.seat, seat)


def _note(write: Write, event: str, seat: Seat, headline: str) -> None:
    write.entry(
        event, seat.name, headline, about=[seat.key], audience=TABLE, sort=Entry.Sort.NOTICE
    )
    write.touch(seat)
