"""Free-text actions, which the GM answers."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Objection, Order, error
from newdawn.factions.rules.context import FactionContext, FactionView
from newdawn.factions.rules.schema import FactionRules
from newdawn.factions.rules.state import FreeAction

# An action stays in the world until the GM has ruled on it.
MAX_A_MONTH = 30
MAX_WAITING = 200
MAX_WAITING_CHARACTERS = 800_000


class Action(Order):
    """Attempt something that no other order covers. The GM answers with a ruling."""

    type: Literal["action"] = "action"
    text: terms.Markdown
    """What your faction tries to do."""

    syntax = "action {text}"
    example = 'action "Send envoys to the river towns."'
    step = Step.TRADE
    topic = "diplomacy"

    def check(self, view: FactionView, rules: FactionRules) -> Iterator[Objection]:
        actions = view.nation.actions.values()
        if sum(each.month == view.month for each in actions) >= MAX_A_MONTH:
            yield error(f"A faction can send at most {MAX_A_MONTH} actions a month.")
        elif sum(each.ruled is None for each in actions) >= MAX_WAITING:
            yield error(f"At most {MAX_WAITING} of a faction's actions can wait for the GM's ruling.")
        elif (
            sum(len(each.text) for each in actions if each.ruled is None) + len(self.text)
            > MAX_WAITING_CHARACTERS
        ):
            yield error(
                f"The actions that wait for a ruling can have {MAX_WAITING_CHARACTERS:,} characters in all."
            )

    def filed(self, key: str, month: int) -> FreeAction:
        """Returns the action as it waits in the world for its ruling."""
        return FreeAction(key, month, self.text)

    def apply(self, context: FactionContext) -> None:
        action = self.filed(context.nation.next_id("A"), context.month)
        context.nation.actions[action.id] = action
        context.tell("action_sent", f"Action {action.id} went to the GM.")
        context.tell_gm("action_sent", f"action {action.id} awaits a ruling.")


def forget_old_rulings(context: FactionContext) -> None:
    """Drops old answered actions, to keep the world small. Earlier briefings still have them."""
    oldest = context.month - context.rules.rulings_kept
    actions = context.nation.actions
    context.nation.actions = {
        key: each for key, each in actions.items() if each.ruled is None or each.ruled > oldest
    }
