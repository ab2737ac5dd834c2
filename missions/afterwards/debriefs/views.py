from django.http import HttpRequest, HttpResponse

from campaign.log.cards import Shown
from campaign.log.write import Write, rehearsing
from campaign.models import Seat
from campaign.reading.audiences import GM
from campaign.reading.pages import fragment, page
from campaign.web.forms import posted
from campaign.web.submissions import submit
from characters.models import Character
from missions.access import on_mission
from missions.afterwards.debriefs.forms import DebriefForm
from missions.afterwards.debriefs.operations import end_mission, heat_proposals
from missions.afterwards.recaps.teller.telling import tell_mission
from missions.current import under_way
from missions.models import Chase, Mission, Thread
from rules.refusal import Refusal
from rules.working import Line

TEMPLATE = "afterwards/debriefs/debrief.html"


@on_mission
def debrief(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The whole screen or, with `odds` in the query, only what the answers so far would do."""
    mission = under_way(seat.campaign)
    form = DebriefForm(request.GET if "odds" in request.GET else posted(request), seat, mission)
    if "odds" in request.GET:
        return fragment(request, seat, f"{TEMPLATE}#odds", _preview(seat, mission, form))
    if not form.is_bound:
        form.initial["recap"] = tell_mission(mission)
        context = _preview(seat, mission, form)
        context |= {"form": form, "title": mission.title and mission.name}
        return page(request, seat, TEMPLATE, context, live=False)
    if not form.is_valid():
        raise Refusal(" ".join(_problems(form)))

    def apply(write: Write) -> str:
        end_mission(write, form.debrief())
        return mission.get_absolute_url()

    return submit(request, seat, apply)


def _preview(seat: Seat, mission: Mission, form: DebriefForm) -> dict[str, object]:
    if form.is_bound and not form.is_valid():
        return {"problems": _problems(form)}
    chosen = form.debrief()
    with rehearsing(seat) as write:
        end_mission(write, chosen)
    # The log does not tell of the first four, but the GM must know of all that the button does.
    nameless = Character.on_stage(seat.campaign_id).filter(key__in=chosen.cleared).exclude(group="")
    lines = [("The fight ends.", False)] if seat.campaign.state.round else []
    lines += [(f"{each.name} ends.", False) for each in Chase.under_way(seat.campaign)]
    lines += [(f"{each.name}: cleared away", each.audience == GM) for each in nameless]
    threads = (each.thing for each in write.touches if isinstance(each.thing, Thread))
    lines += [(f"{each.subject} {each.tell_presence()}", each.audience == GM) for each in threads]
    changes = (change for draft in write.drafts for change in draft.changes if change.text)
    lines += [(change.text, change.audience == GM) for change in changes]
    return {
        "lines": [Shown(Line(text), secret) for text, secret in lines],
        "proposals": heat_proposals(seat.campaign, mission, chosen),
    }


def _problems(form: DebriefForm) -> list[str]:
    return [f"{each.label}: {each.errors[0]}" for each in form if each.errors]
