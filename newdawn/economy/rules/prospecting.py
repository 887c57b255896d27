"""Searching one's own ground for new reserves."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import HexName
from newdawn.atlas.state import Reserve
from newdawn.core.calendar import Step
from newdawn.core.goods import WEALTH
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.economy.rules.schema import EconomyRules, EconomyStat
from newdawn.economy.rules.state import EconomyContext, EconomyView


def own_hexes(view: EconomyView) -> list[tuple[str, str]]:
    return [(label, view.hex_name(label)) for label in view.nation.territory]


def trespass(label: str, view: EconomyView) -> Iterator[Objection]:
    if label not in view.nation.territory:
        yield error(f"{view.hex_name(label)} is not your territory.")


class Prospect(Order):
    """Pay for a survey of one of your hexes. A survey can miss what is there."""

    type: Literal["prospect"] = "prospect"
    hex: HexName
    """Where to look."""

    syntax = "prospect {hex}"
    example = "prospect K12"
    step = Step.FIELDWORK
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"hex": own_hexes(view)}

    def subject(self, view: EconomyView) -> str:
        return f"the survey of {self.hex}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        return trespass(self.hex, view)

    def apply(self, context: EconomyContext) -> None:
        rules = context.rules.prospecting
        if context.ledger.lacks({WEALTH: rules.price}):
            context.warn(
                "order_skipped", f"There was not enough Wealth to survey {context.hex_name(self.hex)}."
            )
            return
        context.ledger.post(WEALTH, -rules.price, "Prospecting")
        target = context.effects.total(EconomyStat.PROSPECTING, ("Survey", rules.target))
        check = context.secret_dice.check(
            f"prospect/{self.hex}", f"Survey of {context.hex_name(self.hex)}", target
        )
        if check.passed and (found := context.secrets.undiscovered.pop(self.hex, None)):
            for resource, size in found.items():
                reserve = context.hexes[self.hex].reserves.setdefault(resource, Reserve(0, 0))
                reserve.left += size
                reserve.size += size
                context.tell(
                    "reserve_found",
                    f"The survey of {context.hex_name(self.hex)} "
                    f"found {size} {context.rules.goods[resource].name}.",
                    hex=self.hex,
                )
        elif check.passed or check.failed:
            context.tell(
                "survey_empty", f"The survey of {context.hex_name(self.hex)} found nothing.", hex=self.hex
            )
