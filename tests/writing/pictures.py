"""Pictures for tests, made as they are needed."""

from io import BytesIO

from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def png(colour="red", size=(8, 8)):
    return saved(Image.new("RGB", size, colour))


def opened(data):
    return Image.open(BytesIO(data))
