from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.log.undo import undo
from missions.demo.stage import do, stock
from tests.support.pictures import encoded
from tests.support.table import client_for

ORIENTATION, MAKE, ON_ITS_SIDE = 0x0112, 0x010F, 6


def photo():
    exif = Image.Exif()
    exif.update({ORIENTATION: ON_ITS_SIDE, MAKE: "Minox"})
    return encoded(Image.new("RGB", (1200, 600), "red"), "JPEG", exif=exif)


def upload(seat, character, content):
    address = reverse("portrait", args=[seat.campaign.key, character.key])
    file = SimpleUploadedFile("me.jpg", content)
    return client_for(seat, headers={"HX-Request": "true"}).post(address, {"picture": file})


def fetch(seat, character):
    address = reverse("picture", args=[seat.campaign.key, "character", character.key])
    return client_for(seat).get(address)


def test_a_photo_is_turned_upright_and_loses_its_metadata_and_can_be_undone(table):
    upload(table.jo, table.vera, photo())
    served = fetch(table.tom, table.vera).content
    assert Image.open(BytesIO(served)).size == (240, 480)
    assert b"Minox" not in served
    do(table.jo, undo, table.last_entry)
    assert fetch(table.tom, table.vera).status_code == 404


def test_a_hidden_opponents_portrait_is_hidden_too(table):
    (hidden,) = stock(table.gm, "Assassin", shown=False)
    upload(table.gm, hidden, photo())
    assert (fetch(table.gm, hidden).status_code, fetch(table.jo, hidden).status_code) == (200, 404)


def test_a_portrait_that_is_cut_short_is_refused_in_words(table):
    refused = upload(table.jo, table.vera, photo()[:2000])
    assert (refused.status_code, "me.jpg is not a whole JPEG" in refused.text) == (422, True)
