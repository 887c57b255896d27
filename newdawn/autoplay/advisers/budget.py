"""How one month's Industry, goods and research teams are shared between the army and the economy.

The military advisers go first. They may order up to `arms_industry` and start up to `arms_teams` projects,
both of which grow with `danger`. The economy then has whatever they left. They tell it what held them back
through `goods_wanted` and `technology_wanted`. It works out the upkeep of existing forces by itself.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from newdawn.core.goods import INDUSTRY
from newdawn.core.totals import ceil_div


@dataclass
class Budget:
    goods: Counter[str]
    """The stocks that no job has a claim on."""
    industry: int = 0
    """The Industry that is still free to work on new orders this month."""
    teams: int = 0
    """The research projects that may still be started this month."""
    arms_industry: int = 0
    """The price in Industry of what the army may still order this month."""
    arms_teams: int = 0
    """How many of `teams` are open to the army."""
    danger: int = 0
    """How badly arms are needed, from 0 to 100. The army sets it before the budget is drawn up."""
    industry_due: int = 0
    """What this month's new orders need mobilised at once."""
    goods_wanted: Counter[str] = field(default_factory=Counter)
    """The stocks that the army would like there to be, by good."""
    technology_wanted: dict[str, int] = field(default_factory=dict)
    """The levels that the army would like, by subcategory."""

    def has_goods(self, price: Mapping[str, int], count: int = 1) -> bool:
        return all(good == INDUSTRY or self.goods[good] >= due * count for good, due in price.items())

    def spend(self, price: Mapping[str, int], count: int = 1, months: int = 1) -> None:
        """Sets aside the price of something that was ordered, and that takes `months` to make."""
        industry = price.get(INDUSTRY, 0) * count
        self.arms_industry -= industry
        self.industry -= ceil_div(industry, months)
        self.industry_due += ceil_div(industry, months)
        self.goods.subtract({good: due * count for good, due in price.items() if good != INDUSTRY})

    def take_team(self) -> None:
        self.teams -= 1
        self.arms_teams -= 1
