"""Keeping track of where an account is signed in, and ending that."""

from typing import Any

from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import Grant, Link, SignIn, User
from campaign.people.accounts.links import cancel_recovery_links
from campaign.people.seats.browsers import caller_of
from campaign.people.seats.devices import Caller


def record_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    """On `user_logged_in`."""
    request.session.save()  # one that replaces an earlier sign-in has no key yet
    caller = caller_of(request)
    device = {"browser": caller.browser, "device_name": caller.name, "seen": timezone.now()}
    SignIn.objects.update_or_create(session_id=caller.session, defaults={"user": user} | device)


def end_sign_in(sign_in: SignIn) -> None:
    """The account's seats go with it, even those that the device also has a grant to."""
    Session.objects.filter(pk=sign_in.session_id).delete()
    Grant.objects.filter(browser=sign_in.browser, seat__user=sign_in.user_id).delete()


def sign_out_elsewhere(user: User, caller: Caller) -> None:
    """Leave the account and its seats, in every campaign, on no device but the caller's."""
    # Grants go last: a sign-in or a link that is being used at this moment may yet make one.
    cancel_recovery_links(user)
    Session.objects.filter(sign_in__user=user).exclude(pk=caller.session).delete()
    Link.objects.filter(seat__user=user, reusable=False).delete()
    Grant.objects.filter(seat__user=user).exclude(browser=caller.browser).delete()
