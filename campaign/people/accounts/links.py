"""Issuing and taking the links that stand in for e-mail."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaign.models import Link, User
from campaign.web.problems import problem

LinkView = Callable[[HttpRequest, Link], HttpResponse]


class UsedUp(Exception):
    pass


def owner_link() -> Link | None:
    if User.objects.filter(owns_server=True).exists():
        return None
    unused = Link.objects.filter(purpose=Link.Purpose.OWNER)
    return unused.first() or Link.objects.create(purpose=Link.Purpose.OWNER)


def host_link() -> Link:
    week = timezone.now() + timedelta(days=7)
    return Link.objects.create(purpose=Link.Purpose.HOST, expires=week)


def recovery_link(user: User) -> Link:
    cancel_recovery_links(user)
    day = timezone.now() + timedelta(days=1)
    return Link.objects.create(purpose=Link.Purpose.RECOVER, user=user, expires=day)


def cancel_recovery_links(user: User) -> None:
    Link.objects.filter(purpose=Link.Purpose.RECOVER, user=user).delete()


def with_link(purpose: str) -> Callable[[LinkView], Callable[..., HttpResponse]]:
    def decorate(view: LinkView) -> Callable[..., HttpResponse]:
        @never_cache
        @wraps(view)
        def wrapper(request: HttpRequest, token: str) -> HttpResponse:
            try:
                return view(request, Link.objects.valid().get(purpose=purpose, token=token))
            except (Link.DoesNotExist, UsedUp):
                message = "This link has been used, has expired or was replaced. Ask for a new one."
                return problem(request, message, 404)

        return wrapper

    return decorate


@contextmanager
def use_up(link: Link | None) -> Iterator[None]:
    """A transaction that uses up the link, if any. Of two who press at once, one succeeds."""
    with transaction.atomic():
        if link and not link.reusable and not Link.objects.filter(pk=link.pk).delete()[0]:
            raise UsedUp
        yield


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
