"""Edits of a faction's people and stocks, and rulings on its actions."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from newdawn.atlas.orders import OptionalHexName
from newdawn.core import terms
from newdawn.core.goods import FLOWS, WEALTH
from newdawn.core.orders import Choices, options
from newdawn.core.schema import Count, Key, Markdown, Name, Percent, Signed
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, require_keys
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World

_SET_OUTRIGHT = {"support", "citizens", "capital", "name"}


class Ruling(NationEdit):
    """Answer a free-text action."""

    type: Literal["ruling"] = "ruling"
    action: Name
    text: Markdown

    title = "Ruling"

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        if (action := nation.actions.get(self.action)) is None:
            raise EditRefusedError(f"{nation.name} sent no action {self.action}.")
        action.ruling, action.ruled, action.ruling_markdown = self.text, workspace.month, True


class ChangeStocks(NationEdit):
    """Give goods, take them away, or say how much is held."""

    type: Literal["stocks"] = "stocks"
    goods: Annotated[dict[Key, Signed], Field(min_length=1, max_length=terms.MAX_LISTED)]
    how: Literal["add", "set"] = "add"
    """Adding a negative amount takes it away."""

    title = "Stocks"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"goods": [option for option in options(rules.goods) if option[0] not in FLOWS]}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        goods, stocks = workspace.rules.goods, nation.economy.stocks
        require_keys("stored good", self.goods, [key for key in goods if key not in FLOWS], "goods")
        for good, amount in self.goods.items():
            held = stocks.get(good, 0)
            stocks[good] = held + amount if self.how == "add" else amount
            if stocks[good] < 0 and good != WEALTH:
                raise EditRefusedError(
                    f"The stock of {goods[good].name} is {held}, and only Wealth can go below 0.",
                    field="goods",
                )


class ChangePeople(NationEdit):
    """Change Domestic Support, the citizens, the capital or the name. What is left out stays."""

    type: Literal["people"] = "people"
    support: Percent | None = None
    """Domestic Support, from 0 to 100."""
    citizens: Count | None = None
    capital: OptionalHexName = None
    name: Name | None = None
    add_support: Annotated[int, Field(strict=True, ge=-100, le=100)] | None = None
    """Added to Domestic Support, which stays between 0 and 100."""
    add_citizens: Signed | None = None
    """Added to the citizens, who cannot go below 0."""

    title = "Support and people"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"capital": [(label, label) for label in nation.territory]}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        factions = workspace.world.factions
        if self.capital and self.capital not in nation.territory:
            raise EditRefusedError(f"{self.capital} is not a hex of {nation.name}.", field="capital")
        for name, value in self.model_dump(include=_SET_OUTRIGHT, exclude_none=True).items():
            setattr(nation, name, value)
        nation.support = max(0, min(100, nation.support + (self.add_support or 0)))
        nation.citizens = max(0, nation.citizens + (self.add_citizens or 0))
        factions[nation.id] = replace(factions[nation.id], name=nation.name)
