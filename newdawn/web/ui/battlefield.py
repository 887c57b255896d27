"""Each round of a battle as a picture: who stood in which layer, who fired, and what each had left."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from newdawn.military.rules.combat.causes import why_it_left, why_none_fell
from newdawn.military.rules.combat.record import BattleReport, Belligerent, Departure, Round, Volley
from newdawn.military.rules.schema import LAYERS


class Piece(NamedTuple):
    tag: str
    fit: int
    """As the round ends."""
    lost: int
    fired: bool
    fate: str
    """If it has left, in this round or before."""


class Band(NamedTuple):
    layer: str
    left: list[Piece]
    right: list[Piece]


class Scene(NamedTuple):
    round: Round
    bands: list[Band]

    @property
    def volleys(self) -> list[tuple[Volley, str]]:
        """The round's volleys, each with the reason, if any, that it brought no unit down."""
        return [(each, why_none_fell(each)) for each in self.round.volleys]

    @property
    def departures(self) -> list[tuple[Departure, str]]:
        return [(each, why_it_left(each)) for each in self.round.departures]


def scenes(report: BattleReport, cast: Sequence[Belligerent], left: Set[str]) -> list[Scene]:
    """Lay out each round, with the tags in `left` on the left.

    What has gone keeps its place, so that nothing moves as the reader steps through the rounds.
    """
    layers = [(layer, here) for layer in LAYERS if (here := [each for each in cast if each.layer == layer])]
    fit = {each.tag: each.units for each in cast}
    fates: dict[str, str] = {}
    pictures = []
    for fought in report.rounds:
        lost: Counter[str] = Counter()
        for volley in fought.volleys:
            lost[volley.at] += volley.disabled + volley.destroyed
        fit = {tag: max(0, units - lost[tag]) for tag, units in fit.items()}
        fates |= {each.tag: each.fate for each in fought.departures}
        firers = {each.by for each in fought.volleys}
        pieces = {tag: Piece(tag, fit[tag], lost[tag], tag in firers, fates.get(tag, "")) for tag in fit}
        bands = [
            Band(
                layer,
                [pieces[each.tag] for each in here if each.tag in left],
                [pieces[each.tag] for each in here if each.tag not in left],
            )
            for layer, here in layers
        ]
        pictures.append(Scene(fought, bands))
    return pictures
