from io import BytesIO
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from campaign import limits

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
LONGEST_SIDE = 1600
_TOO_LARGE = f"A picture is at most {limits.PICTURE_BYTES // 10**6} MB."
_TOO_MANY_PIXELS = f"A picture has at most {limits.PICTURE_PIXELS // 10**6} megapixels."


class PictureField(forms.FileField):
    """Cleans to WebP: upright, small enough for a phone, and with no metadata."""

    default_error_messages = {"required": "Choose a picture first."}

    def __init__(self, *, longest_side: int = LONGEST_SIDE, **kwargs: Any) -> None:
        self.longest_side = longest_side
        limit = {"data-most-bytes": limits.PICTURE_BYTES, "data-too-large": _TOO_LARGE}
        super().__init__(widget=forms.FileInput(attrs={"accept": "image/*", **limit}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload: UploadedFile | None = super().clean(data)
        if not upload:
            return None
        if (upload.size or 0) > limits.PICTURE_BYTES:
            raise forms.ValidationError(_TOO_LARGE)
        try:
            # Kept with the upload, as `picture_first` asks before the form does.
            if "webp" not in vars(upload):
                vars(upload)["webp"] = self._encode(Image.open(upload, formats=FORMATS))
            return bytes(vars(upload)["webp"])
        except Image.DecompressionBombError:
            raise forms.ValidationError(_TOO_MANY_PIXELS) from None
        except (OSError, SyntaxError, ValueError):
            message = f"{upload.name} is not a whole JPEG, PNG, WebP or GIF picture."
            raise forms.ValidationError(message) from None

    def _encode(self, image: Image.Image) -> bytes:
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise forms.ValidationError(_TOO_MANY_PIXELS)
        image.thumbnail((self.longest_side, self.longest_side))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        upright.info.clear()
        encoded = BytesIO()
        upright.save(encoded, "WEBP", quality=82)
        return encoded.getvalue()


class PictureForm(forms.Form):
    picture = PictureField()


def check_stored(webp: bytes) -> bytes:
    """For one that comes in a file, and should already be as `PictureField` leaves them."""
    try:
        image = Image.open(BytesIO(webp), formats=["WEBP"])
        if max(image.size) <= LONGEST_SIDE:
            image.load()
            return webp
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        pass
    raise ValueError(f"it is not a whole WebP picture of at most {LONGEST_SIDE} pixels a side")
