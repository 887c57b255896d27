"""The order with which a player proposes an invention. It is an action, which the GM rules on and prices."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import BeforeValidator, Field

from newdawn.core import terms
from newdawn.core.goods import ENERGY
from newdawn.core.orders import Choices, Objection, error, options, unknown
from newdawn.core.schema import as_key
from newdawn.factions.rules.actions import Action
from newdawn.factions.rules.context import FactionView
from newdawn.factions.rules.schema import FactionRules
from newdawn.factions.rules.state import FreeAction, InventionKind, Proposal

MAX_PROJECT_MONTHS = 240

# A key may be several words, and would swallow a name that has no quotes.
_ONE_WORD = terms.Term("key", terms.read_name, str)


def payable_goods(rules: FactionRules) -> list[tuple[str, str]]:
    """Returns the goods that a special project can cost. Energy is made only for the works that need it."""
    return [option for option in options(rules.goods) if option[0] != ENERGY]


class Invent(Action):
    """Propose a new cap or a special project. The GM prices it, for your faction alone."""

    type: Literal["invent"] = "invent"  # type: ignore[assignment]
    kind: Annotated[InventionKind, BeforeValidator(as_key), _ONE_WORD]
    """A cap is a new ability for your Meta-Caps. A project is a great work, paid for month by month."""
    name: terms.Name
    """What to call it."""
    text: terms.Markdown
    """What it is, and what you hope that it will do."""
    months: Annotated[int | None, Field(strict=True, ge=1, le=MAX_PROJECT_MONTHS), terms.NUMBER] = None
    """For a project, how many months you think it should take."""
    cost: terms.Goods = {}
    """For a project, what you offer to pay each month."""

    syntax = "invent {kind} {name} {text} [months {months}] [: {cost}]"
    example = 'invent project "Channel Tunnel" "A railway under the sea." months 6: 40 industry'

    @classmethod
    def choices(cls, view: FactionView, rules: FactionRules) -> Choices:
        return {"kind": [("cap", "A cap"), ("project", "A special project")], "cost": payable_goods(rules)}

    def check(self, view: FactionView, rules: FactionRules) -> Iterator[Objection]:
        yield from super().check(view, rules)
        if view.factions[view.nation.id].fallen:
            yield error("Your faction has fallen. It can only write to the GM, with an action.")
        if self.kind == "cap" and (self.months or self.cost):
            yield error("Only a project has months and a monthly cost. A cap is paid for through research.")
        goods = dict(payable_goods(rules))
        yield from (unknown("good to pay with", good, goods) for good in self.cost if good not in goods)

    @property
    def proposal(self) -> Proposal:
        return Proposal(self.kind, self.name, self.months, dict(sorted(self.cost.items())))

    def filed(self, key: str, month: int) -> FreeAction:
        return replace(super().filed(key, month), proposal=self.proposal)
