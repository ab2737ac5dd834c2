"""Taking a seat off one device, or off all of them when a phone is lost."""

from dataclasses import dataclass

from django.db.models import Q
from django.db.models.functions import Now

from campaign.log.write import Write
from campaign.models import Grant, Link, Seat, SignIn
from campaign.people.accounts.sign_ins import end_sign_in, sign_out_elsewhere
from campaign.people.seats import operations
from campaign.people.seats.devices import Caller, holds_by_device
from rules.refusal import Refusal


@dataclass(frozen=True)
class Shut:
    """What `lose_phone` did, for telling the GM."""

    link: Link
    devices: int
    other_seats: list[str]  # those that the same devices or account held
    accounts: list[str]  # those that were signed out
    left_account: int  # how many seats did


def sign_out_device(write: Write, seat: Seat, key: str) -> None:
    """A device that has gone already is no fault: two people may have tapped."""
    operations.spare_owners_seat(write.seat, seat)
    for holds in holds_by_device(seat):
        if key in (hold.key for hold in holds):
            for hold in holds:
                if isinstance(hold, SignIn):
                    end_sign_in(hold)
            seat.grants.filter(browser=holds[0].browser).delete()
    gms = write.campaign.seats.at_the_table().filter(is_gm=True)
    if seat.is_gm and not gms.filter(Q(user__isnull=False) | Q(grants__expires__gt=Now())).exists():
        raise Refusal(
            "No GM could get back in. First put this seat on another device, "
            "or keep it with an account."
        )


def lose_phone(write: Write, seat: Seat, caller: Caller) -> Shut:
    """Nobody says which of the seat's devices is lost, so it may be any but the caller's."""
    operations.spare_owners_seat(write.seat, seat)
    # Links go first, as one that is being used at this moment may yet add a device.
    operations.cancel_links(write, seat)
    operations.renew_invitation(write)
    lost = [holds for holds in holds_by_device(seat) if not any(map(caller.has, holds))]
    browsers = {hold.browser for holds in lost for hold in holds} - {"", caller.browser}

    sign_ins = SignIn.objects.filter(browser__in=browsers).exclude(session=caller.session)
    grants = Grant.objects.filter(browser__in=browsers, seat__campaign=write.campaign)
    owner = write.campaign.owner_id
    if owner and not (write.seat and write.seat.owns_campaign):
        sign_ins, grants = sign_ins.exclude(user=owner), grants.exclude(seat__user=owner)
    leaving = _leaving_account(seat, caller)
    others = {*leaving, *(each.seat for each in grants.select_related("seat"))} - {seat}
    for each in others:
        operations.cancel_links(write, each)
    accounts = set(sign_ins.values_list("user__username", flat=True))
    for sign_in in sign_ins:
        end_sign_in(sign_in)
    if seat.user:
        accounts.add(seat.user.username)
        sign_out_elsewhere(seat.user, caller)
    grants.delete()

    # Whoever has the phone may have made the account, or find its password saved there.
    Seat.objects.filter(pk__in=[each.pk for each in leaving]).update(user=None)
    link = operations.seat_link(seat)
    return Shut(link, len(lost), sorted(map(str, others)), sorted(accounts), len(leaving))


def _leaving_account(seat: Seat, caller: Caller) -> list[Seat]:
    """The seats at this table that must leave the seat's account, itself among them.

    None do if the caller is signed in to that account, and the owner's never does.
    """
    callers = SignIn.objects.filter(session=caller.session, user__seats=seat)
    if seat.user_id is None or seat.owns_campaign or callers.exists():
        return []
    return [
        each for each in seat.campaign.seats.filter(user=seat.user_id) if not each.owns_campaign
    ]
