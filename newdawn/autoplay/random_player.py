"""A player of random legal orders. It fills in the forms, so it knows every order that there is."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from newdawn.core.orders import Order
from newdawn.core.seeded_random import SeededRandom
from newdawn.core.storage import digest
from newdawn.diplomacy.rules.remarks import Tell
from newdawn.economy.rules.proposals import Invent
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.forecast import rehearse
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.actions import Action
from newdawn.factions.rules.nation_names import NameNation
from newdawn.research.rules.metacaps import type_tags

ORDERS_TRIED = 6
ATTEMPTS = 4
ROUNDS = 10

# Nobody should have to read a machine's random words, nor find that it has renamed a nation.
_KINDS = [kind for kind in ORDER_TYPES if kind not in (Action, Invent, NameNation, Tell)]


def play_at_random(briefing: Briefing, rules: Ruleset) -> list[Order]:
    nation = briefing.nation
    if briefing.factions[nation.id].fallen:
        return []
    rng = SeededRandom(digest([nation.id, nation.capital, briefing.month, nation.economy.stocks]))
    # Many kinds of order need something that it lacks, so a whole round of ideas can come to nothing.
    for _ in range(ROUNDS):
        ideas = (random_order(rng.choose(_KINDS), briefing, rules, rng) for _ in range(ORDERS_TRIED))
        if orders := legal_among([order for order in ideas if order], briefing, rules):
            return orders
    return []


def legal_among(orders: list[Order], briefing: Briefing, rules: Ruleset) -> list[Order]:
    """The orders that pass the check. Dropping one can spoil another, so it repeats until all pass."""
    while orders:
        problems = rehearse(briefing, orders, rules).problems[briefing.nation.id]
        refused = {problem.line for problem in problems if problem.severity == "error"}
        if not refused:
            break
        orders = [order for position, order in enumerate(orders, 1) if position not in refused]
    return orders


def random_order(kind: type[Order], briefing: Briefing, rules: Ruleset, rng: SeededRandom) -> Order | None:
    """An order of this kind that is legal by itself, if a few tries find one."""
    choices = values_for(kind, briefing, rules)
    tries = (filled_in(kind, choices, rules, rng) for _ in range(ATTEMPTS))
    return next((order for order in tries if order and is_legal(order, briefing, rules)), None)


def is_legal(order: Order, briefing: Briefing, rules: Ruleset) -> bool:
    return all(objection.severity != "error" for objection in order.check(briefing, rules))


def values_for(kind: type[Order], briefing: Briefing, rules: Ruleset) -> dict[str, list[str]]:
    """What each field may be. A hex that a player would pick on the map is any that is charted."""
    values = {field: [value for value, _ in pairs] for field, pairs in kind.choices(briefing, rules).items()}
    if "hex" in kind.model_fields:
        values.setdefault("hex", list(briefing.nation.chart))
    return {field: sorted(each) for field, each in values.items()}


def filled_in(
    kind: type[Order],
    choices: Mapping[str, Sequence[str]],
    rules: Ruleset,
    rng: SeededRandom,
    **given: object,
) -> Order | None:
    """Makes an order, choosing at random the fields that are not given. None if they are invalid."""
    fields: dict[str, Any] = dict(given)
    for field, info in kind.model_fields.items():
        if field == "caps":
            fields[field] = _caps(fields["metacap_type"], rules, rng)
        elif field not in ("type", *given) and (info.is_required() or rng.chance(30)):
            fields[field] = _value(kind.term(field).shape, choices.get(field), rng)
    try:
        return kind.model_validate(fields)
    except ValidationError:
        return None


def _caps(metacap_type: str, rules: Ruleset, rng: SeededRandom) -> dict[str, int]:
    tags = type_tags(metacap_type, rules)
    fitting = [key for key, cap in rules.caps.items() if tags.intersection(cap.fits)]
    return {key: rng.between(1, 4) for key in rng.shuffled(fitting)[: rng.between(1, 3)]}


def _value(shape: str, choices: Sequence[str] | None, rng: SeededRandom) -> object:
    if shape in ("keys", "names", "mounts"):
        return rng.shuffled(choices or [])[: rng.between(1, 3)]
    if shape == "levels":
        keys = rng.shuffled(choices or [])[: rng.between(1, 2)]
        return {key: rng.between(1, rng.choose([1, 2, 20])) for key in keys}
    if choices is not None:
        return rng.choose(choices) if choices else None
    if shape == "flag":
        return True
    if shape == "limit":
        return None if rng.chance(60) else rng.between(0, 150)
    if shape == "number":
        return rng.between(1, rng.choose([2, 6, 30]))
    return f"Mark {rng.below(100_000)}"
