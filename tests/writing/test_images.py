import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms

from newdawn.writing import images
from newdawn.writing.images import PictureError, reencode
from tests.writing.pictures import opened, png, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)


def halves(size=(64, 32)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def shown(upload):
    return opened(reencode(upload).data)


def near(colour):
    return pytest.approx(colour, abs=12)


def claiming(width, height):
    """A small PNG whose header says that it is this large."""
    data = png()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


SAVED_AS = {
    **{kind: lambda kind=kind: saved(halves(), kind) for kind in images.FORMATS},
    "a progressive JPEG": lambda: saved(halves(), "JPEG", progressive=True),
    "a JPEG for print": lambda: saved(halves().convert("CMYK"), "JPEG"),
    "a phone's JPEG with a second layer": lambda: saved(
        halves(), "MPO", save_all=True, append_images=[halves((8, 8))]
    ),
    "a motion photo": lambda: saved(halves(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(500),
    "a screenshot with alpha": lambda: saved(halves().convert("RGBA")),
    "a bitmap of 256 colours": lambda: saved(halves().quantize(), "BMP"),
    "an animation": lambda: saved(halves(), "GIF", save_all=True, append_images=[Image.new("RGB", (64, 32))]),
    "a profile that is not one": lambda: saved(halves(), "JPEG", icc_profile=b"nonsense"),
    "metadata that is cut short": lambda: saved(halves(), "JPEG", exif=b"Exif\0\0II*\0"),
}


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_picture_is_the_same_however_it_was_saved(way):
    image = shown(SAVED_AS[way]()).convert("RGB")
    assert image.size == (64, 32)
    assert (image.getpixel((8, 16)), image.getpixel((56, 16))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(("orientation", "top", "bottom"), [(6, RED, BLUE), (8, BLUE, RED)])
def test_a_photo_is_turned_upright_and_loses_its_metadata(orientation, top, bottom):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010F: "Private Maker"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = reencode(saved(halves(), "JPEG", exif=exif, xmp=b"Private Place", icc_profile=profile)).data
    image = opened(data)
    assert (image.size, image.getpixel((16, 8)), image.getpixel((16, 56))) == (
        (32, 64),
        near(top),
        near(bottom),
    )
    assert b"Private" not in data
    assert not {"exif", "xmp", "icc_profile"} & image.info.keys()


def test_transparency_and_sixteen_bit_greys_are_kept():
    assert shown(saved(Image.new("P", (4, 4)), transparency=0)).getpixel((0, 0))[3] == 0
    assert shown(saved(Image.new("I;16", (4, 4), 128 * 257))).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_scaled_down(kind):
    assert reencode(saved(halves((4400, 110)), kind))[1:] == (2000, 50)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [5001, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(PictureError, match="25 megapixels"):
        reencode(claiming(side, side))


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"", "not a picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (saved(halves((640, 320)), "JPEG")[:1500], "damaged"),
        (bytes(20_000_001), "20 MB"),
    ],
    ids=["empty", "SVG", "HEIC", "cut short", "too large"],
)
def test_a_refusal_names_its_cause(upload, cause):
    with pytest.raises(PictureError, match=cause):
        reencode(upload)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", images.FORMATS)
def test_a_damaged_file_is_read_or_refused(kind):
    chance, whole, refused = random.Random(kind), saved(halves((16, 8)), kind), 0
    for _ in range(25):
        data = bytearray(whole)
        data[chance.randrange(min(len(data), 60))] ^= 1 << chance.randrange(8)
        try:
            assert shown(bytes(data)).format == "WEBP"
        except PictureError:
            refused += 1
    assert refused
