"""Tying the links of 0.1.0, which went by name and were only in dossiers.

A migration and the import of an archive both call it, each with its own models.
"""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from campaign.reading.audiences import narrowest
from missions.files.dossiers.labels import labels_in
from missions.files.dossiers.linking import targets_in, tie
from missions.files.dossiers.names import Index
from missions.files.dossiers.spelling import stem


def tie_old_links(dossiers: QuerySet[Any], changes: QuerySet[Any], links: QuerySet[Any]) -> None:
    """Each argument has the rows of one campaign."""
    index = Index.of(dossiers.filter(archived=False))
    former = _former_names(index, changes)
    made = []
    for dossier in dossiers.select_related("author"):
        aliases, tags = labels_in(dossier.text)
        if aliases or tags:
            dossiers.filter(pk=dossier.pk).update(aliases=aliases, tags=tags)
        for field, writer in (("text", dossier.author), ("gm_notes", None)):
            for target, hidden in targets_in(getattr(dossier, field)).items():
                link = links.model(
                    holder=dossier.key, field=field, target=target, stem=stem(target)
                )
                link.campaign_id, link.writer, link.hidden = dossier.campaign_id, writer, hidden
                for names in (index, former):
                    tie(link, names.matches(target, writer))
                made.append(link)
    links.bulk_create(made)


def _former_names(index: Index, changes: QuerySet[Any]) -> Index:
    """Only those that everyone who knows the dossier saw it give up. Another was a secret."""
    renamings = changes.filter(record_type="dossier", path="name", verb="set")
    return Index(
        replace(listing, name=name, stamp=-stamp)  # the last to have had it comes first
        for key, name, audience, stamp in renamings.values_list(
            "record_key", "before", "audience", "stamp"
        )
        if (listing := index.by_key.get(key))
        and narrowest(listing.audience, audience) == listing.audience
    )
