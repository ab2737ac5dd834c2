from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.keys import KEY_LENGTH, new_key, now
from campaign.models import Campaign, Entry, Job, Record
from missions.models.dossiers import Dossier


class Origin(Record):
    """The note that a dossier came from, so that importing it again can tell who changed what."""

    type_name = "note_origin"
    subject = ""
    always_secret = True

    dossier = models.ForeignKey(Dossier, models.CASCADE, related_name="+")
    path = models.TextField()
    digests = models.JSONField(default=dict)  # of each part of the note, as last imported


class NotesImport(models.Model):
    """A vault on its way in. It is no record: only the dossiers that it makes are part of play."""

    class Stage(models.TextChoices):
        ARRIVING = "arriving"
        READING = "reading"
        PREVIEWED = "previewed"
        FILING = "filing"
        DONE = "done"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    stamp = models.BigIntegerField(default=now)
    name = models.CharField(max_length=limits.NAME)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ARRIVING)
    loose = models.BooleanField(default=False)  # files with no folder, which could be from any
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    entry = models.CharField(max_length=KEY_LENGTH, blank=True)  # the key of the one to undo

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("notes_import", args=[self.campaign.key, self.key])

    @property
    def undone(self) -> bool:
        return Entry.objects.filter(campaign=self.campaign_id, key=self.entry, undone=True).exists()


class ImportedFile(models.Model):
    """One file of an import. It waits in the database, as a worker may be on another machine."""

    class Sort(models.TextChoices):
        NOTE = "note"
        PICTURE = "picture"
        OTHER = "other"

    class Outcome(models.TextChoices):
        NEW = "new"
        UPDATED = "updated"
        UNCHANGED = "unchanged"
        CONTESTED = "contested"  # it would overwrite an edit made here
        SKIPPED = "skipped"

    batch = models.ForeignKey(NotesImport, models.CASCADE, related_name="files")
    sort = models.CharField(max_length=10, choices=Sort)
    path = models.TextField()
    digest = models.CharField(max_length=64, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)  # blank until read
    remark = models.TextField(blank=True)  # why it is skipped, or what the GM should know of it
    filed = models.BooleanField(default=False)
    # For notes alone:
    dossier = models.CharField(max_length=KEY_LENGTH, blank=True)  # the key of the one it updates
    exported = models.JSONField(null=True)  # what Backchannel's own export said of it
    pictures = models.JSONField(default=dict)  # the digest of each, by its name in the text
    brings = models.JSONField(default=list)  # the digests of those that its dossier lacks
    contest = models.JSONField(null=True)  # what the GM is asked about
    overwrites = models.BooleanField(default=False)  # the GM's answer
    # Last, so that SQLite need not read through a picture to reach another column.
    content = models.BinaryField(default=b"")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.path
