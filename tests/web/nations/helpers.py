from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from newdawn.leaders.rules.captivity import list_prisoners
from tests.leaders.court import court, engage


def a_png(colour="red"):
    Image.new("RGB", (900, 600), colour).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


def world_with_a_prisoner():
    """Red's L1 is at home, and Blue holds its L2."""
    table = court()
    engage(table, "commander")
    engage(table, "agent").captor = "f2"
    table.nation.court.people["L2"].post = None
    list_prisoners(table.world.nations, table.world.secrets)
    return table.resurvey().world
