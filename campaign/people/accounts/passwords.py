"""Setting a new password, with the old one or with a recovery link."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models import Link
from campaign.people.accounts.forms import ChangePasswordForm, NewPasswordForm
from campaign.people.accounts.links import signed_in, use_up, with_link
from campaign.people.accounts.pages import form_page
from campaign.people.accounts.sign_ins import sign_out_elsewhere
from campaign.people.seats.browsers import caller_of
from campaign.web.forms import posted

HINT = "This signs your account, and its seats, out of every other device."


@never_cache
@with_link(Link.Purpose.RECOVER)
def recover(request: HttpRequest, link: Link) -> HttpResponse:
    assert link.user is not None
    form = NewPasswordForm(link.user, posted(request))
    if not form.is_valid():
        return form_page(request, f"A new password for {link.user}", "Set the password", form, HINT)
    with use_up(link):
        return _set_password(request, form)


@never_cache
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    assert user is not None
    form = ChangePasswordForm(user, posted(request))
    if not form.is_valid():
        return form_page(request, "Change your password", "Change the password", form, HINT)
    with transaction.atomic():
        return _set_password(request, form)


@require_safe
@login_required
def password_changed(request: HttpRequest) -> HttpResponse:
    return render(request, "people/accounts/password_changed.html")


def _set_password(request: HttpRequest, form: NewPasswordForm) -> HttpResponse:
    user = form.save()
    login(request, user)  # a new session, so that a copy of the old cookie is worth nothing
    sign_out_elsewhere(user, caller_of(request))
    return redirect("password_changed")
