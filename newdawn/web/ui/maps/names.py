"""Which names a map shows at each zoom. Letters keep their size on screen, so lesser names give way."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

MAX_NAMES = 400
NEVER_HIDDEN = 1000.0

# By style, in pixels. SVG cannot measure text, so a letter is taken to be wide.
_LETTER = {"town": 6.6, "city": 7.8, "region": 11.0, "nation": 10.0, "minor": 7.8}
_LINE, _GAP = 17, 10


class MapName(NamedTuple):
    x: int
    y: int
    text: str
    style: str
    """`town`, `city`, `region`, `nation`, or `minor` for a faction that is not a major one."""
    upto: float = NEVER_HIDDEN
    """It is hidden when more than this many of the map's units go to a pixel."""
    faction: str | None = None

    @property
    def pixels(self) -> float:
        return len(self.text) * _LETTER[self.style] + _GAP


def by_zoom(ranked: Iterable[MapName]) -> list[MapName]:
    """The first names, each hidden from the zoom at which it would touch one that outranks it."""
    names: list[MapName] = []
    for name in islice(ranked, MAX_NAMES):
        upto, pixels = name.upto, name.pixels
        for other in names:
            touch = max(2 * abs(name.x - other.x) / (pixels + other.pixels), abs(name.y - other.y) / _LINE)
            if touch < min(upto, other.upto):
                upto = touch
        names.append(name._replace(upto=upto))
    return names
