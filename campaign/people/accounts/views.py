from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Grant, Link, Seat, User
from campaign.people.accounts.forms import AccountForm, ChangePasswordForm, NewPasswordForm
from campaign.people.accounts.links import UsedUp, host_link, signed_in, use_up, with_link
from campaign.people.accounts.sign_ins import sign_out_elsewhere
from campaign.people.seats.browsers import browser_of, caller_of, seats_held, seats_still_held
from campaign.web import addresses
from campaign.web.forms import posted


@with_link(Link.Purpose.OWNER)
def become_owner(request: HttpRequest, link: Link) -> HttpResponse:
    if User.objects.filter(owns_server=True).exists():
        raise UsedUp
    return _new_account(request, "Create the owner’s account", User(owns_server=True), link)


@with_link(Link.Purpose.HOST)
def become_host(request: HttpRequest, link: Link) -> HttpResponse:
    user = signed_in(request)
    if user is None:
        return _new_account(request, "Create your GM’s account", User(invited=True), link)
    if request.method != "POST":
        return form_page(request, f"Run campaigns here as {user}", "Accept", None)
    with use_up(link):
        User.objects.filter(pk=user.pk).update(invited=True)
    return redirect("campaigns")


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not (settings.OPEN_SIGN_UP or seats_held(request).exists()):
        raise PermissionDenied("Accounts here are by invitation. Ask a GM for a campaign’s link.")
    return _new_account(request, "Make an account", User())


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """The account's seats go with it, so that a borrowed laptop keeps none of them."""
    if user := signed_in(request):
        Grant.objects.filter(browser=browser_of(request), seat__user=user).delete()
        logout(request)
    return redirect("campaigns")


@require_POST
@login_required
def keep_seats(request: HttpRequest) -> HttpResponse:
    _keep_seats(request)
    return redirect("campaigns")


@require_POST
@login_required
def invite_host(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not (user and user.owns_server):
        raise PermissionDenied("Only the server’s owner invites GMs.")
    link = addresses.share(request, host_link())
    return render(request, "people/accounts/invite.html", {"link": link})


def _new_account(
    request: HttpRequest, title: str, user: User, link: Link | None = None
) -> HttpResponse:
    form = AccountForm(posted(request), instance=user)
    if form.is_valid():
        try:
            with use_up(link):
                form.save()
        except IntegrityError:
            form.add_error("username", "That name has just been taken.")
        else:
            login(request, user)
            if link is None:
                _keep_seats(request)
            return redirect("campaigns")
    return form_page(request, title, "Create the account", form)


def _keep_seats(request: HttpRequest) -> None:
    with seats_still_held(request) as held:
        loose = [seat.pk for seat in held]
        Seat.objects.filter(pk__in=loose, user=None).update(user=signed_in(request))


@with_link(Link.Purpose.RECOVER)
def recover(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.user is not None
    form, title = NewPasswordForm(link.user, posted(request)), f"A new password for {link.user}"
    return _new_password(request, title, "Set the password", form, link)


@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    assert user is not None
    form = ChangePasswordForm(user, posted(request))
    return _new_password(request, "Change your password", "Change the password", form)


@require_safe
@login_required
def password_changed(request: HttpRequest) -> HttpResponse:
    return render(request, "people/accounts/password_changed.html")


def _new_password(
    request: HttpRequest, title: str, button: str, form: NewPasswordForm, link: Link | None = None
) -> HttpResponse:
    if not form.is_valid():
        hint = "This signs your account, and its seats, out of every other device."
        return form_page(request, title, button, form, hint)
    with use_up(link):
        user = form.save()
        login(request, user)  # a new session, so that a copy of the old cookie is worth nothing
        sign_out_elsewhere(user, caller_of(request))
    return redirect("password_changed")


def form_page(
    request: HttpRequest, title: str, button: str, form: BaseForm | None, hint: str = ""
) -> HttpResponse:
    context = {"title": title, "button": button, "form": form, "hint": hint}
    return render(request, "form_page.html", context, status=422 if form and form.errors else 200)
