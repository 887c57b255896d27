"""The air force: an airfield, then bombers to fly ahead of the army."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.core.lookup import in_order
from newdawn.military.rules.build_order import Build
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.movement.routes import Halt, Move
from newdawn.military.rules.organisation import Merge
from newdawn.military.rules.state import Batch

_SQUADRON = 2


def _bombers(now: Situation) -> list[Batch]:
    batches = in_order(now.nation.forces.batches)
    return [each for each in batches if each.morale and "flight" in now.catalogue[each.design].tags]


def equip(now: Situation) -> None:
    bomber, airfield = now.latest("Bomber"), now.latest("Airfield")
    if not (bomber and airfield and now.temperament.air_force) or now.spare_wealth < 0:
        return
    short = now.army * now.temperament.air_force // 100 - sum(map(now.strength, _bombers(now)))
    under_way = now.on_order[bomber.id] or now.on_order[airfield.id]
    if short < _SQUADRON * now.price(bomber.id) or under_way or now.budget.arms_industry <= 0:
        return
    if runways(now.nation, now.catalogue):
        now.commission(bomber.id, _SQUADRON)
    elif now.has_materials(bomber.id, _SQUADRON) and not any(isinstance(each, Build) for each in now.orders):
        now.commission(airfield.id, 1)


def fly(now: Situation) -> None:
    targets = [label for label in now.attacks if now.defence_of(label)]
    wings: dict[tuple[str, str], Batch] = {}
    for batch in _bombers(now):
        if (wing := wings.setdefault((batch.design, batch.hex), batch)) is not batch:
            now.order(Merge(batch=batch.id, into=wing.id))
        elif not any(now.order(Move(batch=batch.id, hex=label)) for label in targets) and batch.destination:
            now.order(Halt(batch=batch.id))
