from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_safe

from campaign.accounts.links import signed_in
from campaign.archives.exporting import export_campaign
from campaign.archives.files import CAMPAIGN, download
from campaign.archives.forms import UploadForm
from campaign.archives.importing import import_campaign
from campaign.archives.reading import read_archive
from campaign.keys import KEY_LENGTH
from campaign.models import Seat, User
from campaign.seats.access import gm_only
from campaign.web.forms import posted
from campaign.web.problems import problem
from rules.refusal import Refusal

WRAPPING = 10_000  # bytes of a form around its file


@require_safe
@gm_only
def download_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    return download(seat.campaign.name, export_campaign(seat.campaign))


@never_cache
@csrf_exempt  # for now: that check reads the whole body, which these two refusals need not
def upload_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or not user.may_create_campaigns:
        raise PermissionDenied("Sign in first. The server’s owner decides who creates campaigns.")
    length = request.headers.get("Content-Length", "")
    try:
        CAMPAIGN.check_size(int(length) - WRAPPING if length.isdecimal() else 0)
    except Refusal as refusal:
        return problem(request, refusal.message, 413)
    return _upload(request, user)


@csrf_protect
def _upload(request: HttpRequest, user: User) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            key = _import_once(user, form.cleaned_data["file"], form.cleaned_data["submission"])
            return redirect("seats", key)
        except Refusal as refusal:
            form.add_error("file", refusal.message)
    context = {"form": form, "title": "Import a campaign", "button": "Import it"}
    return render(request, "form_page.html", context, status=422 if form.errors else 200)


def _import_once(owner: User, raw: bytes, submission: str) -> str:
    """An import can take a while. A second tap comes to the same key, and finds the first's."""
    digest = sha256(f"{owner.pk} {submission} ".encode())
    digest.update(raw)
    key, archive = digest.hexdigest()[:KEY_LENGTH], read_archive(raw)
    with transaction.atomic():
        User.objects.select_for_update().get(pk=owner.pk)
        if not owner.campaigns.filter(key=key).exists():
            import_campaign(archive, owner, key)
    return key
