"""Each round of a battle as a picture: the five layers, who stood in which, and who fired on whom."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from newdawn.military.rules.combat.causes import why_it_left, why_none_fell
from newdawn.military.rules.combat.record import BattleReport, Belligerent, Departure, Round, Volley
from newdawn.military.rules.schema import LAYERS

WIDTH, ROW, LEAST_BAND, NEAREST, FURTHEST = 520, 30, 24, 34, 120


class Band(NamedTuple):
    layer: str
    top: int
    height: int


class Piece(NamedTuple):
    name: str
    faction: str
    x: int
    y: int
    left: bool
    fit: int
    """As the round ends."""
    lost: int
    fate: str
    """If it left in this round."""


class Shot(NamedTuple):
    path: str
    faction: str | None
    hit: bool


class Scene(NamedTuple):
    round: Round
    bands: list[Band]
    pieces: list[Piece]
    shots: list[Shot]
    height: int

    @property
    def volleys(self) -> list[tuple[Volley, str]]:
        """The round's volleys, each with the reason, if any, that it brought no unit down."""
        return [(each, why_none_fell(each)) for each in self.round.volleys]

    @property
    def departures(self) -> list[tuple[Departure, str]]:
        return [(each, why_it_left(each)) for each in self.round.departures]


def scenes(report: BattleReport, names: Mapping[str, str]) -> list[Scene]:
    """Lay out a picture of each round.

    The first of `names` and its faction stand on the left, and all others on the right.
    """
    by_tag = {each.tag: each for each in report.belligerents}
    cast = [by_tag[tag] for tag in names]
    if not cast or not report.rounds:
        return []
    bands, heights = _ranks(cast)
    opening = max(1, *(each.range for each in report.rounds))
    fit, pictures = {each.tag: each.units for each in cast}, []
    for fought in report.rounds:
        reach = NEAREST + (FURTHEST - NEAREST) * fought.range // opening
        lost: Counter[str] = Counter()
        for volley in fought.volleys:
            lost[volley.at] += volley.disabled + volley.destroyed
        fates = {each.tag: each.fate for each in fought.departures}
        pieces = {}
        for each in (each for each in cast if each.tag in fit):
            left = each.faction == cast[0].faction
            fit[each.tag] = max(0, fit[each.tag] - lost[each.tag])
            x, fate = WIDTH // 2 + (-reach if left else reach), fates.get(each.tag, "")
            place = (x, heights[each.tag], left)
            pieces[each.tag] = Piece(
                names[each.tag], each.faction, *place, fit[each.tag], lost[each.tag], fate
            )
        pictures.append(
            Scene(
                fought, bands, list(pieces.values()), _shots(fought, pieces), bands[-1].top + bands[-1].height
            )
        )
        fit = {tag: units for tag, units in fit.items() if tag not in fates}
    return pictures


def _ranks(cast: list[Belligerent]) -> tuple[list[Band], dict[str, int]]:
    """A layer is as deep as its longer side needs. Returns the layers, and each tag's height."""
    heights: dict[str, int] = {}
    bands, top = [], 0
    for layer in LAYERS:
        here = [each for each in cast if each.layer == layer]
        sides = [
            [each for each in here if (each.faction == cast[0].faction) is left] for left in (True, False)
        ]
        height = LEAST_BAND + ROW * max(map(len, sides))
        for side in sides:
            first = top + (height - ROW * (len(side) - 1)) // 2 + 4
            heights |= {each.tag: first + ROW * place for place, each in enumerate(side)}
        bands.append(Band(layer, top, height))
        top += height
    return bands, heights


def _shots(fought: Round, pieces: Mapping[str, Piece]) -> list[Shot]:
    """One line for each pair. Fire from something unseen comes out of the middle of the sky."""
    hits: Counter[tuple[str, str]] = Counter()
    for volley in fought.volleys:
        hits[volley.by, volley.at] += volley.hits
    shots = []
    for (by, at), count in hits.items():
        if target := pieces.get(at):
            firer = pieces.get(by)
            x1, y1 = (_front(firer), firer.y) if firer else (WIDTH // 2, 0)
            arc = 10 if target.left else -14
            path = (
                f"M{x1} {y1}Q{WIDTH // 2} {(y1 + target.y) // 2 + arc} {_front(target)} {target.y + arc // 3}"
            )
            shots.append(Shot(path, firer.faction if firer else None, count > 0))
    return shots


def _front(piece: Piece) -> int:
    return piece.x + (17 if piece.left else -17)
