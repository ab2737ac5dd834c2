from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign import limits
from campaign.log.undo import undo
from missions.demo.stage import do, stock
from tests.support.table import client_for

ORIENTATION, MAKE, ON_ITS_SIDE = 0x0112, 0x010F, 6


def encoded(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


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


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda: b"<svg onload='x'/>", "not a whole JPEG"),
        (lambda: photo()[:2000], "not a whole JPEG"),
        (lambda: b"x" * (limits.PICTURE_BYTES + 1), "at most 10 MB"),
        (lambda: encoded(Image.new("1", (8000, 7000)), "PNG"), "at most 50 megapixels"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused_in_words(table, content, told):
    refused = upload(table.jo, table.vera, content())
    assert (refused.status_code, told in refused.text) == (422, True)
