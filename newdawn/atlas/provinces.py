"""Telling which province a place is in."""

from collections.abc import Mapping

from newdawn.atlas.hexes import around
from newdawn.atlas.schema import AtlasRules
from newdawn.atlas.state import Hex

# On a ragged coast, a frontier may be this far from its capital.
_FURTHEST = 5


def province_at(capital: str, hexes: Mapping[str, Hex], rules: AtlasRules) -> str:
    """Returns the name of the province whose rich reserves lie nearest to a capital, if any are near."""
    for radius in range(_FURTHEST + 1) if rules.map.provinces else ():
        near = (hexes[label] for label in around(capital, radius) if label in hexes)
        found = {(key, reserve.size) for place in near for key, reserve in place.reserves.items()}
        for province in rules.map.provinces:
            if found.issuperset(province.rich.items()):
                return province.name
    return ""
