"""The least that a signed-in page can cost on this stack."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from campaign.models import Campaign
from campaign.site.urls import *  # noqa: F403
from campaign.site.urls import urlpatterns


@login_required
def floor(request):
    return HttpResponse(Campaign.objects.values_list("name", flat=True).get(pk=1))


urlpatterns = [path("floor/", floor), *urlpatterns]
