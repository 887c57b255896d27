"""All the modifiers in force on a nation. A rule and a figure that foretells it both take them from here."""

from collections.abc import Iterable

from newdawn.core.goods import INDUSTRY
from newdawn.core.modifiers import Effects, Modifier
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import provisions
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation
from newdawn.factions.rules.conditions import standing_modifiers
from newdawn.leaders.rules.posts import post_modifiers
from newdawn.military.rules.duties.blockade import blockade_modifiers
from newdawn.research.rules.catalogue import Catalogue


def national_modifiers(
    nation: Nation, working: Iterable[Structure], catalogue: Catalogue, rules: Ruleset
) -> list[Modifier]:
    provided = provisions(working, nation, catalogue)
    return [
        *catalogue.national_modifiers,
        *standing_modifiers(nation, rules),
        *provided,
        *_hand_tools(nation, provided, rules),
        *post_modifiers(nation.court, rules),
        *blockade_modifiers(nation),
    ]


def _hand_tools(nation: Nation, provided: Iterable[Modifier], rules: Ruleset) -> list[Modifier]:
    """Returns what makes up the least Industry, so that a nation that has lost its factories can rebuild."""
    made = sum(each.amount for each in provided if each.stat == INDUSTRY and each.op == "add")
    lacking = rules.structures.least_industry - made
    return (
        [Modifier(INDUSTRY, lacking, label="Hand tools")] if lacking > 0 and nation.economy.structures else []
    )


def national_effects(nation: Nation, rules: Ruleset, catalogue: Catalogue | None = None) -> Effects:
    if catalogue is None:
        catalogue = Catalogue(nation.research, rules)
    return Effects(national_modifiers(nation, nation.economy.structures.values(), catalogue, rules))
