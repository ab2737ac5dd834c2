from typing import Any

from django import forms
from django.http import QueryDict

from campaign.log.values.texts import TextField
from campaign.models import Seat
from campaign.reading.audiences import GM
from campaign.texts.pictures.forms import PicturesField
from campaign.web.amending import AmendingForm
from campaign.web.forms import AudienceField, Chips
from missions.files.dossiers.forms import DossierField
from missions.files.handouts.operations import pages_with
from missions.models import Attachment, Mission, Pin, Scene
from missions.models.attachments import LISTED, Holder, is_prepared


class DetailsForm(forms.Form):
    caption = TextField(required=False, help_text="Readers see this, and never the file’s name.")
    listed = forms.TypedChoiceField(
        label="Who sees it", choices=LISTED, coerce="True".__eq__, initial="True", widget=Chips
    )
    at_hand = forms.BooleanField(label="Keep it on the GM screen", required=False)

    def __init__(self, seat: Seat, *args: Any, holder: Holder | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not seat.is_gm or isinstance(holder, Scene):  # a scene brings its own to the screen
            del self.fields["at_hand"]
        elif isinstance(holder, Mission):
            self.fields["at_hand"].initial = True
            self.fields["at_hand"].label = "Keep it on the GM screen while the mission runs"
        if holder and is_prepared(holder):
            del self.fields["listed"]


class AddingForm(DetailsForm):
    picture = PicturesField(label="Pictures or PDFs")
    field_order = ["picture"]


class AmendForm(DetailsForm, AmendingForm):
    def __init__(self, seat: Seat, data: QueryDict | None, attachment: Attachment) -> None:
        now = {"caption": attachment.caption, "at_hand": attachment.at_hand}
        initial = now | {"listed": str(attachment.listed)}
        super().__init__(seat, data, holder=attachment.holder, initial=initial)


class ShowingForm(forms.Form):
    def __init__(self, seat: Seat, data: QueryDict | None, attachment: Attachment) -> None:
        super().__init__(data)
        self.fields["to"] = AudienceField(seat, label="Show it to")
        if attachment.page:
            label = f"With the other pages, {len(pages_with(attachment))} in all"
            self.fields["every_page"] = forms.BooleanField(label=label, required=False)


class SpotForm(forms.Form):
    """Where the picture was tapped."""

    x = forms.FloatField(min_value=0, max_value=100, widget=forms.HiddenInput)
    y = forms.FloatField(min_value=0, max_value=100, widget=forms.HiddenInput)


class PinForm(forms.Form):
    label = TextField()

    def __init__(self, seat: Seat, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        keeps = "you" if seat.is_gm else "you and the GM"
        self.fields["link"] = DossierField(seat, label="Link (a dossier)", required=False)
        self.fields["audience"] = AudienceField(seat, label=f"Who sees it, besides {keeps}")


class NewPinForm(PinForm, SpotForm):
    template_name = "files/handouts/spot.html"

    def __init__(self, seat: Seat, data: QueryDict | None, tapped: QueryDict) -> None:
        super().__init__(seat, data, initial={axis: tapped.get(axis, 50) for axis in "xy"})
        self.fields["label"].widget.attrs["autofocus"] = True


class AmendPinForm(PinForm, AmendingForm):
    def __init__(self, seat: Seat, data: QueryDict | None, pin: Pin) -> None:
        link = pin.link if pin.shown_to(seat)["link"] else None
        audience = pin.audience if seat.is_gm and pin.audience != GM else ""
        super().__init__(seat, data, initial={"label": pin.label, "audience": audience})
        # By name, since a template must not be able to reach the dossier itself.
        self.initial["link"] = self.fields["link"].prepare_value(link)
