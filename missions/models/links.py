from django.db import models

from campaign.keys import KEY_LENGTH, new_key
from campaign.models import Campaign, Seat


class TextLink(models.Model):
    """A link in one text, and the dossiers that it has been tied to.

    It follows from other changes and nobody edits it, so it is no record.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    holder = models.CharField(max_length=KEY_LENGTH)  # the record whose text it is in
    field = models.CharField(max_length=40, blank=True)  # blank for an entry's lines
    target = models.TextField()  # as it was typed: "Cast/Oda Brill#Habits"
    stem = models.TextField()  # of the target, for finding the links to a name
    present = models.BooleanField(default=True)  # one that was deleted keeps its ties for an undo
    hidden = models.BooleanField(default=False)  # it is only in a secret passage or front matter
    writer = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player
    # The entry that wrote it or else that entry's cause, which all the parts of an import share.
    written_in = models.CharField(max_length=KEY_LENGTH, blank=True)
    # The keys of dossiers. Each reader gets the first that they know, so a secret leaves no gap.
    leads_to = models.TextField(blank=True)
    # For a dossier that a rename or a reveal tied it to, that entry. Undoing it unties them.
    tied_by = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "holder"], name="text_link_holder"),
            models.Index(fields=["campaign", "stem"], name="text_link_stem"),
        ]

    def __str__(self) -> str:
        return self.target
