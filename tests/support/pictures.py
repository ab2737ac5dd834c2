"""Picture files for tests."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.texts.pictures.preparing import prepare


def encoded(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def png(colour="red", size=(8, 6)):
    return encoded(Image.new("RGB", size, colour))


def pdf(*colours, size=(100, 140)):
    """A page of each colour. Its size is in points."""
    first, *others = (Image.new("RGB", size, each) for each in colours)
    return encoded(first, "PDF", save_all=True, append_images=others)


def prepared(name="map.png", content=None):
    return list(prepare(BytesIO(content or png()), name))


def upload(name="map.png", content=None):
    return SimpleUploadedFile(name, content or png())


def decoded(webp):
    return Image.open(BytesIO(webp)).convert("RGB")
