"""Decodes an uploaded picture and encodes it afresh, so that nothing of the file is kept but its pixels."""

import struct
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_UPLOAD_BYTES = 20_000_000
MAX_SIDE = 2000
"""In pixels. A larger picture is scaled down to this."""
MAX_PIXELS = 25_000_000
MAX_JPEG_PIXELS = 70_000_000
"""Phones take these, and a JPEG can be decoded at a fraction of its size."""
MEDIA_TYPE = "image/webp"

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
_FORMATS_IN_WORDS = "JPEG, PNG, GIF, WebP, AVIF, BMP or TIFF"
_TOO_MANY_PIXELS = (
    f"A picture can have {MAX_PIXELS // 10**6} megapixels, or {MAX_JPEG_PIXELS // 10**6} if it is a JPEG. "
    "Save it at a smaller size."
)
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
_QUALITY = 85


class PictureError(ValueError):
    """The file cannot be used as a picture. The message says why, to whoever sent it."""


class Encoded(NamedTuple):
    data: bytes
    width: int
    height: int


def reencode(upload: bytes, max_side: int = MAX_SIDE) -> Encoded:
    """Return the picture as WebP: upright, in sRGB, scaled down to fit, and with no metadata."""
    if len(upload) > MAX_UPLOAD_BYTES:
        raise PictureError(f"A picture's file can have {MAX_UPLOAD_BYTES // 10**6} MB. Save it smaller.")
    try:
        image = _decode(upload, max_side)
    except PictureError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureError(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        kind = "a HEIC picture, which cannot be read" if upload[4:12] in _HEIC_BRANDS else "not a picture"
        raise PictureError(f"That file is {kind}. Send a {_FORMATS_IN_WORDS}.") from None
    # Each of Pillow's decoders has its own way of failing.
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error):
        raise PictureError("That picture is damaged or incomplete. Save it again.") from None
    # Flags and diagrams have few colours and sharp edges, which lossy compression would smear.
    is_drawing = image.getcolors(256) is not None
    image.thumbnail((max_side, max_side))
    image.info.clear()
    image.save(file := BytesIO(), "WEBP", quality=_QUALITY, lossless=is_drawing, method=2)
    return Encoded(file.getvalue(), *image.size)


def _decode(upload: bytes, max_side: int) -> Image.Image:
    with Image.open(BytesIO(upload), formats=FORMATS) as source:
        # A phone's JPEG with a depth map or an HDR layer is an MPO.
        limit = MAX_JPEG_PIXELS if source.format in ("JPEG", "MPO") else MAX_PIXELS
        if source.width * source.height > limit:
            raise PictureError(_TOO_MANY_PIXELS)
        longest = max(*source.size, max_side)
        source.draft(None, (source.width * max_side // longest + 1, source.height * max_side // longest + 1))
        return _in_srgb(ImageOps.exif_transpose(source))


def _in_srgb(image: Image.Image) -> Image.Image:
    profile, mode = image.info.get("icc_profile"), "RGBA" if image.has_transparency_data else "RGB"
    if image.mode.startswith("I;16"):
        # Converting would clip every value above 255 to white.
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.mode != "CMYK":
        image = image.convert(mode)
    if profile:
        # A viewer ignores a profile that does not suit its picture, too.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)
