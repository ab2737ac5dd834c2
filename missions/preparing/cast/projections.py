"""Who and what a mission's texts, scenes and clues link to."""

from missions.files.dossiers.names import index_of
from missions.models import Dossier, Mission, TextLink


def cast_of(mission: Mission) -> list[Dossier]:
    holders = [mission.key, *mission.scenes.filter(archived=False).values_list("key", flat=True)]
    links = TextLink.objects.filter(campaign=mission.campaign, holder__in=holders, present=True)
    known = index_of(mission.campaign).by_key
    keys = [next((key for key in each.leads_to.split() if key in known), "") for each in links]
    return list(Dossier.objects.filter(campaign=mission.campaign, key__in=keys))
