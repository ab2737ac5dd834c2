"""When each device was last seen.

A request only notes it in memory, and `campaign.site.upkeep` saves the notes together. So reading a
page never waits for a write, nor fails on a full disk.
"""

from threading import Lock

from django.db import transaction
from django.utils import timezone

from campaign.models import Grant, SignIn
from campaign.people.seats.devices import Caller

_noted: set[Caller] = set()
_lock = Lock()


def note(caller: Caller) -> None:
    with _lock:
        _noted.add(caller)


def save() -> None:
    with _lock:
        callers = list(_noted)
        _noted.clear()
    if not callers:
        return
    by_session = {each.session: each for each in callers}
    by_browser = {each.browser: each for each in callers}
    sign_ins = SignIn.objects.filter(session__in=by_session)
    grants = Grant.objects.filter(browser__in=by_browser)
    with transaction.atomic():
        sign_ins.update(seen=timezone.now())
        grants.update(seen=timezone.now())
        # Grants and sign-ins that have no device name yet get one now.
        for session in sign_ins.filter(device_name="").values_list("session", flat=True):
            caller = by_session[session]
            sign_ins.filter(session=session).update(device_name=caller.name, browser=caller.browser)
        for browser in set(grants.filter(device_name="").values_list("browser", flat=True)):
            grants.filter(browser=browser).update(device_name=by_browser[browser].name)
