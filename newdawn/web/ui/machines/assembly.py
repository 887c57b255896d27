"""Putting a machine's pieces together, and fitting the whole into its box."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from newdawn.web.ui.machines.machine import Machine, Mounting, Weapon
from newdawn.web.ui.machines.pieces import PIECES, Hull, Place, Row
from newdawn.web.ui.machines.shapes import OUTLINE, Drawing, Shape, bounds, markup, placed, spread, stretched

WIDTH, HEIGHT, GROUND = 120, 72, 66
BOX = f"0 0 {WIDTH} {HEIGHT}"

_MARGIN = 2
_LARGE = 3
_PLATE = 10
_SHARES = (0.8, 0.88, 0.95, 1, 1)
"""By size, the most of the box that a machine fills."""
_MOST_ENLARGED, _PARTS_ENLARGED = 1.35, 3
_FITTINGS = PIECES.fittings


@lru_cache(maxsize=1024)
def elements(machine: Machine) -> SafeString:
    """Returns a machine as SVG elements within `BOX`. It faces right, and its body is in `currentColor`."""
    return SafeString(
        f'<g stroke="{OUTLINE}" stroke-width="1.1" stroke-linejoin="round" stroke-linecap="round">'
        f"{markup(assembled(machine), GROUND)}</g>"
    )


def symbols(machines: Iterable[Machine]) -> SafeString:
    """Returns a <symbol> for each distinct machine, for a picture that shows them with <use>."""
    return format_html_join(
        "",
        '<symbol id="{}" viewBox="{}">{}</symbol>',
        ((each.id, BOX, elements(each)) for each in dict.fromkeys(machines)),
    )


def assembled(machine: Machine) -> Drawing:
    if machine.host == "structure":
        return _fitted(_structure(machine), machine.size)
    if machine.host == "part":
        return _fitted(_part(machine), machine.size, enlarged=_PARTS_ENLARGED)
    if machine.gait == "walk":
        return _fitted(_squad(machine), machine.size + 2)
    hull = _hull_of(machine)
    return _fitted(_vehicle(machine, hull), machine.size, flies=hull.flies)


def _fitted(drawing: Drawing, size: int, *, flies: bool = False, enlarged: float = _MOST_ENLARGED) -> Drawing:
    """Centres a drawing in the box, over its shadow unless it is afloat."""
    left, right, bottom, top = bounds(drawing)
    floor, share = bottom if flies else 0, _SHARES[min(size, len(_SHARES) - 1)]
    room = GROUND - _MARGIN - 4 * flies
    scale = share * min((WIDTH - 2 * _MARGIN) / (right - left), room / (top - floor), enlarged)
    lift = (GROUND - scale * (top - floor)) / 2 if flies else 0
    fitted = placed(drawing, WIDTH / 2 - scale * (left + right) / 2, lift - scale * floor, scale)
    radius = scale * (right - left) * (0.26 if flies else 0.48)
    shadow = Shape("shade", ("",), ((WIDTH / 2, -1),), (radius, 2.2))
    return fitted if any(each.paint == "sea" for each in drawing) else [shadow, *fitted]


def _hull_of(machine: Machine) -> Hull:
    """Returns the most particular hull that has been drawn for its gait, such as `propeller_diving`."""
    traits = {"tiny": machine.size == 0, "large": machine.size >= _LARGE, "unarmed": not machine.armed}
    variants = [*machine.kit, *(name for name, holds in traits.items() if holds)]
    names = [*(f"{machine.gait}_{each}" for each in variants), machine.gait]
    return next((PIECES.hulls[name] for name in names if name in PIECES.hulls), PIECES.hulls["bare"])


def _vehicle(machine: Machine, hull: Hull) -> Drawing:
    by = hull.stretch * (machine.size - 1)

    def at(piece: Drawing, place: Place) -> Drawing:
        return placed(piece, spread(place[0], by), place[1], place[2])

    drawing = []
    for name, place in (("sensors", hull.sensors), ("cargo", hull.cargo)):
        if place and name in machine.kit:
            drawing += at(_FITTINGS[name], place)
    if machine.size >= _LARGE:
        drawing += stretched(hull.large, by)
    arms = [
        shape
        for mounting, place in reversed(list(zip(machine.mountings, hull.stations, strict=False)))
        for shape in at(_mounted(mounting, slung=hull.slung), place)
    ]
    drawing += arms + stretched(hull.shapes, by)
    for row in hull.rows:
        drawing += _repeated(row, by)
    if machine.armour and hull.plates:
        left, right, y = hull.plates
        drawing += _repeated(
            Row(fitting=f"plate_{machine.armour}", ends=(left, right), y=y, pitch=_PLATE), by
        )
    return drawing + stretched(hull.front, by)


def _repeated(row: Row, by: float) -> Drawing:
    left, right = (spread(end, by) for end in row.ends)
    gaps = max(1, int((right - left) / row.pitch))
    places = (left + (right - left) * step / gaps for step in range(gaps + 1))
    return [shape for x in places for shape in placed(_FITTINGS[row.fitting], x, row.y)]


def _barrel(weapon: Weapon, x: float, y: float, *, slung: bool = False, scale: float = 1) -> Drawing:
    barrel = PIECES.barrels[weapon.kind]
    shapes, angle = (barrel.slung or barrel.shapes, 0.0) if slung else (barrel.shapes, barrel.angle)
    return placed(shapes, x, y, scale * (0.88 + 0.12 * weapon.weight), angle)


def _mounted(mounting: Mounting, *, slung: bool = False) -> Drawing:
    if slung:
        pods = [_barrel(each, 0, -4 * n, slung=True) for n, each in enumerate(mounting.weapons[:2])]
        return [shape for pod in pods for shape in pod] + _FITTINGS["blister"] * mounting.turret
    if not mounting.turret:
        return _FITTINGS["stand"] + _barrel(mounting.weapons[0], 0, 9) + _FITTINGS["shield"]
    places = ((11, 7, 1), (-3, 16, 0.7), (11, 2.5, 0.6))
    barrels = (
        _barrel(weapon, x, y, scale=scale)
        for weapon, (x, y, scale) in zip(mounting.weapons, places, strict=False)
    )
    return [shape for barrel in barrels for shape in barrel] + _FITTINGS["turret"]


def _part(machine: Machine) -> Drawing:
    if machine.mountings:
        return _mounted(machine.mountings[0])
    if machine.armour:
        return _repeated(Row(fitting=f"plate_{machine.armour}", ends=(-10, 10), y=8, pitch=_PLATE), 0)
    pictures = PIECES.buildings | _FITTINGS
    return next((pictures[each] for each in machine.kit if each in pictures), _FITTINGS["system"])


def _squad(machine: Machine) -> Drawing:
    """Draws three soldiers. The one in front has the best weapon."""
    weapons = [weapon for each in machine.mountings for weapon in each.weapons]
    drawing = []
    for rank, x in reversed(list(enumerate((29, 0, -29)))):
        soldier = _FITTINGS["wireless"] * (rank == 2 and "sensors" in machine.kit) + _FITTINGS["soldier"]
        soldier += _FITTINGS["vest"] * bool(machine.armour)
        if weapons:
            weapon = weapons[rank % len(weapons)]
            shouldered = weapon.kind in ("rockets", "torpedo", "warhead")
            soldier += _barrel(weapon._replace(weight=0), 3, 30 if shouldered else 26, slung=True, scale=0.7)
        drawing += placed(soldier + _FITTINGS["arm"], x, 0, 1.08 if rank == 1 else 1)
    return drawing


def _structure(machine: Machine) -> Drawing:
    """Draws a building for each of the first things that it does, and a fort if it has weapons."""
    blocks = [PIECES.buildings[each] for each in machine.kit if each in PIECES.buildings][:2]
    if machine.mountings or (machine.armour and not blocks):
        blocks = [*blocks[:1], _vehicle(machine, PIECES.hulls["fort"])]
    blocks = blocks or [PIECES.buildings["unknown"]]
    if machine.size >= _LARGE and len(blocks) == 1 and not machine.mountings:
        blocks = [PIECES.buildings["annex"], *blocks, *[PIECES.buildings["annex"]] * (machine.size > _LARGE)]
    drawing, x = [], 0.0
    for block in blocks:
        left, right, _, _ = bounds(block)
        drawing += placed(block, x - left, 0)
        x += right - left - 3
    return drawing
