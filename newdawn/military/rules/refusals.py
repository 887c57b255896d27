"""Which orders to a batch are dangerous enough for it to refuse. A march is tested each month as it goes."""

from newdawn.atlas.hexes import around
from newdawn.core.orders import Order
from newdawn.military.rules.batches import BatchOrder
from newdawn.military.rules.combat.warheads import Strike
from newdawn.military.rules.duties.orders import Bombard
from newdawn.military.rules.movement.routes import Halt
from newdawn.military.rules.movement.transport import Board
from newdawn.military.rules.obedience import dares, enemy_seen, is_dangerous
from newdawn.military.rules.organisation import TakeStance
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation

_BOLDNESS = ("evade", "defend", "attack")


def refused(order: Order, context: MilitaryContext) -> bool:
    """Whether a batch refuses this order, which has passed its check."""
    if not isinstance(order, BatchOrder):
        return False
    batch = order.its_batch(context)
    deed = _dangerous_deed(order, batch, context.nation)
    return deed is not None and not dares(context, batch, f"obey-{order.type}", deed)


def _dangerous_deed(order: BatchOrder, batch: Batch, nation: MilitaryNation) -> str | None:
    match order:
        case Strike():
            return "fire its warhead"
        case Bombard() if enemy_seen([order.hex], nation):
            return "bombard a defended hex"
        case TakeStance() if _is_bolder(order, batch) and enemy_seen(around(batch.hex, 1), nation):
            return "take a bolder stance in the face of the enemy"
        case Halt() if batch.destination and is_dangerous((batch.hex,), nation):
            return "halt in danger"
        case Board() if is_dangerous(nation.forces.batches[order.carrier].route, nation):
            return "board a transport that is bound for danger"
    return None


def _is_bolder(order: TakeStance, batch: Batch) -> bool:
    stays_longer = order.retreat_at is not None and order.retreat_at > batch.retreat_at
    return stays_longer or _BOLDNESS.index(order.stance) > _BOLDNESS.index(batch.stance)
