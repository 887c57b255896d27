"""Free-text actions, which the GM answers."""

from typing import Literal

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Order
from newdawn.factions.rules.desk import FactionDesk
from newdawn.factions.rules.state import FreeAction


class Action(Order):
    """Attempt something that no other order covers. The GM answers with a ruling."""

    type: Literal["action"] = "action"
    text: terms.Text
    """What your faction tries to do."""

    syntax = "action {text}"
    example = 'action "Send envoys to the river towns."'
    step = Step.TRADE

    def apply(self, desk: FactionDesk) -> None:
        action = FreeAction(desk.nation.next_id("A"), desk.month, self.text)
        desk.nation.actions[action.id] = action
        desk.tell("action_sent", f"Action {action.id} went to the GM.")
        desk.tell_gm("action_sent", f"action {action.id} awaits a ruling.")


def forget_old_rulings(desk: FactionDesk) -> None:
    """Earlier briefings keep them, and the world stays small."""
    oldest = desk.month - desk.rules.rulings_kept
    actions = desk.nation.actions
    desk.nation.actions = {
        key: each for key, each in actions.items() if each.ruled is None or each.ruled > oldest
    }
