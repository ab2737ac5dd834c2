from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.keys import KEY_LENGTH
from campaign.models import Seat, User
from campaign.people.accounts.links import signed_in
from campaign.people.accounts.views import form_page
from campaign.people.seats.access import gm_only
from campaign.storage.archives.exporting import export_campaign
from campaign.storage.archives.files import download
from campaign.storage.archives.forms import UploadForm
from campaign.storage.archives.importing import import_campaign
from campaign.storage.archives.reading import read_archive
from campaign.web.forms import posted
from campaign.web.submissions import go_to
from rules.refusal import Refusal


@require_safe
@gm_only
def download_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    return download(seat.campaign.name, export_campaign(seat.campaign))


@never_cache
def upload_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or not user.may_create_campaigns:
        raise PermissionDenied("Sign in first. The server’s owner decides who creates campaigns.")
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            key = _import_once(user, form.cleaned_data["file"], form.cleaned_data["submission"])
            return go_to(request, reverse("seats", args=[key]))
        except Refusal as refusal:
            form.add_error("file", refusal.message)
    return form_page(request, "Import a campaign", "Import it", form)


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
