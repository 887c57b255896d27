"""The part of a map that a page shows, in the units of its drawing."""

from typing import NamedTuple, Self

from django.core.exceptions import BadRequest
from django.http import HttpRequest

# The frame's size is not known here. A script corrects whatever is laid out for this one.
FRAME_WIDTH, FRAME_HEIGHT = 800, 600
_FARTHEST = 10_000_000


class MapView(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left <= self.width and 0 <= y - self.top <= self.height

    def widened(self, right: int, down: int) -> Self:
        """The view with this much more on each side."""
        return type(self)(self.left - right, self.top - down, self.width + 2 * right, self.height + 2 * down)

    @property
    def scale(self) -> float:
        """How many units go to a pixel when it fills a frame."""
        return max(self.width / FRAME_WIDTH, self.height / FRAME_HEIGHT)


def asked_view(request: HttpRequest) -> MapView | None:
    """The view in `?view=left,top,width,height`, with which a script asks a page for its map alone."""
    if "view" not in request.GET:
        return None
    try:
        view = MapView(*map(int, request.GET["view"].split(",")))
    except (TypeError, ValueError):
        raise BadRequest("A view is four whole numbers: left, top, width and height.") from None
    if min(view.width, view.height) < 1 or max(map(abs, view)) > _FARTHEST:
        raise BadRequest("That view is empty, or far off the map.")
    return view
