"""Drawing nations' flags. A flag has a device as well as a colour, for those who cannot tell colours apart.

Colours are given as SVG attributes, since the content security policy allows no inline style.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from newdawn.core.colours import BLACK, WHITE, difference, ink_on, oklab
from newdawn.factions.rules.colouring import PLAIN_GAP, PLAINLY_APART, default_colour, number_of, shades_for
from newdawn.factions.rules.profile import Device, Flag, Pattern, default_flag
from newdawn.factions.rules.state import BaseNation
from newdawn.hosting.nations.profiles import NationSummary, nations_of

FIELD = "M-15-10h30v20h-30z"


class _Pattern(NamedTuple):
    path: str
    under_device: bool = False
    device_at: str = "translate(0 1)"


_PATTERNS: dict[Pattern, _Pattern] = {
    "plain": _Pattern(""),
    "halves": _Pattern("M0-10h15v20H0z", device_at="translate(-7.5 1)scale(.85)"),
    "band": _Pattern("M-15-5.5h30v11h-30z", True, "translate(0 .6)scale(.65)"),
    "pillar": _Pattern("M-6.5-10h13v20h-13z", True, "translate(0 1)scale(.8)"),
    "stripes": _Pattern("M-15-8.5h30v2.5h-30zM-15 6h30v2.5h-30z", device_at="translate(0 .6)scale(.7)"),
    "diagonal": _Pattern("M15-10v20h-30z", device_at="translate(-8.5-3.2)scale(.7)"),
    "cross": _Pattern("M-5-10h4v8h16v4H-1v8h-4V2h-10v-4h10z", device_at="translate(-10-5.6)scale(.45)"),
    "saltire": _Pattern(
        "M-15-10h4L0-2.7 11-10h4v2.7L4 0l11 7.3V10h-4L0 2.7-11 10h-4V7.3L-4 0l-11-7.3z", True
    ),
    "wedge": _Pattern("M-15-10 2 0-15 10z", True, "translate(-9.5 .6)scale(.6)"),
    "canton": _Pattern("M-15-10H0V2h-15z", True, "translate(-7.5-3.3)scale(.65)"),
    "border": _Pattern("M-13.5-8.5h27v17h-27zm2 2v13h23v-13z", device_at="translate(0 .8)scale(.75)"),
}

_DEVICES: dict[Device, str] = {
    "sunrise": "M-4 4a4 4 0 0 1 8 0zM0-8l1.4 6.5h-2.8zM-6.5-5-2.2-1l-1.7 1.6zM6.5-5 2.2-1l1.7 1.6z",
    "star": "m0-8 2.1 4.8 5.2.5-3.9 3.5 1.1 5.1L0 3.2l-4.5 2.7 1.1-5.1-3.9-3.5 5.2-.5z",
    "tower": "M-6-7h3v2.5h1.5V-7h3v2.5H3V-7h3v5H4v7h-8v-7h-2z",
    "bolt": "M2-8-5 0h4l-1 7 7-9H1z",
    "diamond": "m0-8 6 7-6 7-6-7z",
    "chevrons": "M-7-2 0-8l7 6v3L0-4.5-7 1zM-5 3 0-1l5 4v3L0 2l-5 4z",
    "moon": "M2-7a6.2 6.2 0 1 0 4.5 9A5.2 5.2 0 0 1 2-7z",
    "cross": "M-2-7h4v4h4v4H2v5h-4V1h-4v-4h4z",
    "pine": "m0-8 4.5 6H2l4 5H1v4h-2V3h-5l4-5h-2.5z",
    "drop": "M0-8Q5-2 5 1a5 5 0 0 1-10 0Q-5-2 0-8z",
    "crown": "M-7-6l4 4 3-5 3 5 4-4L5 4H-5z",
    "none": "",
}


def _visible(chosen: str | None, *, on: str) -> str:
    """Returns the chosen colour, or black or white if there is none or it would not show."""
    if chosen and difference(chosen, on) >= PLAIN_GAP:
        return chosen
    # A shape needs less contrast than text, and on a middle tone white is the clearer.
    return WHITE if oklab(on)[0] < 0.7 else BLACK


class Emblem(NamedTuple):
    """All that is needed to draw one nation's flag and counters."""

    colour: str
    flag: Flag
    picture: str | None = None
    """The address of an uploaded flag."""

    @property
    def ink(self) -> str:
        return ink_on(self.colour)

    @property
    def pattern_colour(self) -> str:
        return _visible(self.flag.pattern_colour, on=self.colour)

    @property
    def device_colour(self) -> str:
        beneath = self.pattern_colour if _PATTERNS[self.flag.pattern].under_device else self.colour
        return _visible(self.flag.device_colour, on=beneath)

    @property
    def shapes(self) -> SafeString:
        """The flag as SVG elements, 30 by 20 around the origin."""
        drawn = format_html('<path fill="{}" d="{}"/>', self.colour, FIELD)
        if self.picture:
            # A margin of the nation's colour ties the flag to its borders on the map.
            image = '<image href="{}" x="-13.5" y="-9" width="27" height="18"/>'
            return drawn + format_html(image, self.picture)
        pattern = _PATTERNS[self.flag.pattern]
        if pattern.path:
            drawn += format_html('<path fill="{}" d="{}"/>', self.pattern_colour, pattern.path)
        if device := _DEVICES[self.flag.device]:
            path = '<path fill="{}" transform="{}" d="{}"/>'
            drawn += format_html(path, self.device_colour, pattern.device_at, device)
        return drawn

    @property
    def svg(self) -> SafeString:
        return format_html(
            '<svg class="emblem" viewBox="-15 -10 30 20" aria-hidden="true">{}</svg>', self.shapes
        )


def emblem_of(nation: NationSummary, game: str) -> Emblem:
    address = nation.picture and reverse("posts:picture", args=[game, nation.picture])
    return Emblem(nation.colour, nation.flag, address)


class Flags:
    """A game's emblems by faction, as they are or as they were in a month. They are read when first used."""

    def __init__(
        self,
        game: str | None,
        month: int | None = None,
        *,
        pictures: bool = True,
        viewer: BaseNation | None = None,
    ) -> None:
        """In a crowded game, a `viewer` is shown other shades for like colours that meet on its map."""
        self._game, self._month, self._pictures, self._viewer = game, month, pictures, viewer

    @cached_property
    def _emblems(self) -> Mapping[str, Emblem]:
        if self._game is None:
            return {}
        emblems = {
            key: emblem_of(each, self._game) for key, each in nations_of(self._game, self._month).items()
        }
        if self._viewer and len(emblems) > PLAINLY_APART:
            owners = {label: seen.owner for label, seen in self._viewer.chart.items() if seen.owner}
            shades = shades_for(self._viewer.id, owners, {key: each.colour for key, each in emblems.items()})
            emblems |= {key: emblems[key]._replace(colour=shade) for key, shade in shades.items()}
        return emblems if self._pictures else {k: each._replace(picture=None) for k, each in emblems.items()}

    def of(self, faction: str) -> Emblem:
        """Returns a faction's emblem. One that has no seat yet, or no longer, has its default."""
        return self._emblems.get(faction) or Emblem(default_colour(number_of(faction)), default_flag(faction))


def flags(request: HttpRequest) -> dict[str, Flags]:
    """Gives every template the flags of the game that the address names. This is a context processor."""
    match = request.resolver_match
    return {"flags": Flags(match.kwargs.get("game") if match else None)}
