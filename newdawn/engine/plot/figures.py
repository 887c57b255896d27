"""The figures of a faction that a condition can read."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from newdawn.core.goods import FLOWS
from newdawn.core.schema import as_key
from newdawn.economy.rules.works import capacity
from newdawn.engine.custom_figures import figure_value
from newdawn.engine.effects import national_effects
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import score
from newdawn.engine.world import Nation, World
from newdawn.factions.rules.custom_figures import Shown
from newdawn.research.rules.catalogue import Catalogue


class Readable(NamedTuple):
    name: str
    read: Callable[[Nation], int]
    shown: Shown = "owner"


def readable_figures(world: World, rules: Ruleset) -> dict[str, Readable]:
    """Returns them by key: a faction's main figures, its goods, its technology and the custom figures."""

    def of_good(key: str, nation: Nation) -> int:
        if key in FLOWS:
            return capacity(national_effects(nation, rules), key).value
        return nation.economy.stocks.get(key, 0)

    def of_technology(key: str, nation: Nation) -> int:
        return nation.research.levels[key]

    def of_custom(key: str, nation: Nation) -> int:
        return figure_value(world.secrets, key, nation.id).value

    custom = world.secrets.custom_figures
    return {
        "support": Readable("Domestic Support", lambda nation: nation.support),
        "citizens": Readable("Citizens", lambda nation: nation.citizens),
        "land": Readable("Land, in hexes", lambda nation: len(nation.territory)),
        "units": Readable("Units", lambda nation: sum(each.units for each in nation.forces.batches.values())),
        "structures": Readable("Structures", lambda nation: len(nation.economy.structures)),
        "score": Readable(
            "Score", lambda nation: score(nation, Catalogue(nation.research, rules), rules).value
        ),
        "flaws_found": Readable("Flaws found", lambda nation: len(nation.research.discoveries)),
        "battles": Readable(
            "Battles fought", lambda nation: sum(each.kind == "battle" for each in nation.research.trials)
        ),
        "objectives": Readable("Objectives achieved", lambda nation: nation.objectives_achieved),
        **{key: Readable(each.name, partial(of_good, key)) for key, each in rules.goods.items()},
        **{
            f"{key}_level": Readable(f"{each.name} level", partial(of_technology, key))
            for key, each in rules.technology.items()
        },
        **{key: Readable(each.name, partial(of_custom, key), each.shown) for key, each in custom.items()},
    }


def figure_called(called: str, figures: dict[str, Readable]) -> str | None:
    """Returns the key of the figure that has this key or name."""
    if (key := str(as_key(called))) in figures:
        return key
    return next((key for key, each in figures.items() if each.name.casefold() == called.casefold()), None)
