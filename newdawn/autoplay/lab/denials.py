"""Players that must do without one part of the game, to show what that part is worth."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from newdawn.autoplay.players import Player
from newdawn.core.cloning import clone
from newdawn.core.orders import Order
from newdawn.diplomacy.rules.treaties import Propose
from newdawn.economy.rules.production import Produce
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.metacaps import type_tags

Denial = Callable[[Player, Briefing, Ruleset], list[Order]]


def _without_orders(is_denied: Callable[[Order], bool]) -> Denial:
    return lambda player, briefing, rules: [each for each in player(briefing, rules) if not is_denied(each)]


def _without_propulsions(tag: str, player: Player, briefing: Briefing, rules: Ruleset) -> list[Order]:
    """Retires those designs in a copy of the briefing, so that the player spends on something else."""
    types = {key for key in rules.metacap_types if tag in type_tags(key, rules)}
    briefing = clone(briefing)
    research = briefing.nation.research
    parts = {key for key, each in research.metacaps.items() if each.type in types}
    for key, design in research.designs.items():
        if parts.intersection(design.metacaps):
            research.designs[key] = replace(design, retired=True)
    for key in parts:
        research.metacaps[key].researched = False
    return [each for each in player(briefing, rules) if getattr(each, "metacap_type", None) not in types]


def _without_mining(
    is_denied: Callable[[str, Ruleset], bool], player: Player, briefing: Briefing, rules: Ruleset
) -> list[Order]:
    goods = [key for key in rules.mines if is_denied(key, rules)]
    orders = player(briefing, rules)
    return [
        *(each for each in orders if not (isinstance(each, Produce) and each.product in goods)),
        *(Produce(product=key, limit=0) for key in goods),
    ]


def _is_secondary(resource: str, rules: Ruleset) -> bool:
    """Returns whether no process needs it, and not every design does."""
    return all(
        resource not in bill
        for bill in (rules.designs.needs, *(each.inputs for each in rules.processes.values()))
    )


def _is_trade(order: Order) -> bool:
    return order.type in ("offer", "accept") or (isinstance(order, Propose) and order.treaty == "trade")


DENIALS: dict[str, Denial] = {
    "ships": partial(_without_propulsions, "naval"),
    "aircraft": partial(_without_propulsions, "flight"),
    "Oil": partial(_without_mining, lambda key, rules: key == "oil"),
    "secondary resources": partial(_without_mining, _is_secondary),
    "relics and captured systems": _without_orders(
        lambda order: order.type in ("search", "study", "reverse", "kitbash")
    ),
    "training": _without_orders(lambda order: order.type == "train"),
    "leaders": _without_orders(lambda order: order.topic == "leaders"),
    "covert operations": _without_orders(lambda order: order.topic == "covert"),
    "trade": _without_orders(_is_trade),
}
