from django.db.models import QuerySet

from campaign.log.events import VALUE_EDITED
from campaign.log.write import Draft, Write
from campaign.models import Campaign
from missions.models import Dossier, Heat
from rules.house import Threshold


def organisations(campaign: Campaign) -> QuerySet[Dossier]:
    """The newest first."""
    dossiers = Dossier.objects.filter(campaign=campaign, archived=False)
    return dossiers.filter(sort=Dossier.Sort.ORGANISATION).order_by("-stamp")


def hot(campaign: Campaign) -> QuerySet[Heat]:
    """The hottest first."""
    heats = Heat.objects.filter(organisation__in=organisations(campaign), level__gt=0)
    return heats.select_related("organisation").order_by("-level", "stamp")


def reached(campaign: Campaign, level: int) -> list[Threshold]:
    """The lowest first."""
    thresholds: tuple[Threshold, ...] = campaign.game.house.heat_thresholds
    return sorted((each for each in thresholds if each.heat <= level), key=lambda each: each.heat)


def step_heat(write: Write, organisation: Dossier, by: int) -> None:
    draft = write.entry(VALUE_EDITED, organisation, "")
    add_heat(draft, organisation, by, whole=True)
    added = next(each for each in draft.changes if each.path == "level")
    added.text = f"{'heats up' if by > 0 else 'cools off'}: heat {added.before} to {added.after}"
    draft.entry.headline, draft.entry.working["edited"] = added.text, added.path
    draft.entry.subjects += f" {added.record_key}"


def add_heat(draft: Draft, organisation: Dossier, amount: int, *, whole: bool = False) -> None:
    heat = Heat.objects.filter(organisation=organisation).first()
    heat = heat or draft.create(Heat(organisation=organisation))
    draft.archive(heat, False)  # undoing its first rise archived it
    draft.add(heat, "level", amount, whole=whole)
