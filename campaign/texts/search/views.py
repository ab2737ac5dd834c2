from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Seat
from campaign.people.seats.access import seated
from campaign.reading.pages import page
from campaign.texts.search import hits
from campaign.texts.search.forms import SearchForm
from campaign.web.forms import stamp_in


@require_safe
@seated
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, within = SearchForm(request.GET), request.GET.get("within", "")
    if within and within not in hits.searched_types():
        raise Http404
    words = form.cleaned_data["q"] if form.is_valid() else []
    if not words:
        form.fields["q"].widget.attrs["autofocus"] = True
    after = (stamp_in(request.GET, "after") or 0) if within else 0
    groups = hits.search(seat, words, within, after) if words else []
    context = {"form": form, "words": words, "within": within, "groups": groups}
    return page(request, seat, "texts/search/page.html", context, live=False)
