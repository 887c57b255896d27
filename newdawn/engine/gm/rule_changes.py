"""What a change of rules changes: in the ruleset itself, and for one faction."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from msgspec import UNSET

from newdawn.core.modifiers import Modifier
from newdawn.core.orders import Named, Order
from newdawn.core.units import in_plain_units
from newdawn.core.wording import series
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.briefing.differences import figures_changed, named_goods
from newdawn.engine.briefing.figures import DesignSheet
from newdawn.engine.forecast.forecast import forecast_from, rehearse
from newdawn.engine.gm.edits.document import changes
from newdawn.engine.gm.path_names import key_in_words, place_in_words
from newdawn.engine.schema import Ruleset
from newdawn.factions.rules.conditions import in_words

_OWN_TEXT = ("text", "summary")
_USUAL_ROLE = ("role", "positive")
"""It says only that a cap is not a drawback or a change of size."""


def rule_changes(old: Ruleset, new: Ruleset) -> list[str]:
    """Lists what differs in the rules themselves. `secret_changes` has the rest."""
    lines = []
    before, after = (
        each.model_dump(mode="json", exclude={"audiences", "hidden_flaws"}) for each in (old, new)
    )
    for change in changes(before, after):
        place = place_in_words(change.path, new, before, after)
        was, now = _plain(change.before, old), _plain(change.after, new)
        if change.before is UNSET:
            lines.append(f"{place} is new{_described(change.after, new)}")
        elif change.after is UNSET:
            lines.append(f"{place} is gone")
        else:
            lines.append(f"{place}: {was} \N{RIGHTWARDS ARROW} {now}")
    return lines


def secret_changes(old: Ruleset, new: Ruleset, factions: Mapping[str, Named]) -> Iterator[str]:
    """Yields, for the GM, the changes in who knows of each entry and in the flaws hidden in caps."""
    for table in sorted(old.audiences.keys() | new.audiences.keys()):
        was, now = old.private.get(table, {}), new.private.get(table, {})
        for key, entry in getattr(new, table).items():
            if was.get(key) == now.get(key):
                continue
            what = f"{table.removesuffix('s').capitalize()} {entry.name}"
            if key not in now:
                yield f"{what} is now public"
            elif names := [factions[each].name if each in factions else each for each in now[key]]:
                yield f"{what} is only for {series(names)}"
            else:
                yield f"{what} is secret"
    for cap, flaw in new.hidden_flaws.items():
        if old.hidden_flaws.get(cap) != flaw:
            yield f"Cap {new.caps[cap].name} hides the flaw {new.flaws[flaw].name}"
    for cap in sorted((old.hidden_flaws.keys() - new.hidden_flaws.keys()) & new.caps.keys()):
        yield f"Cap {new.caps[cap].name} hides no flaw"


def effects(
    before: Briefing, old: Ruleset, after: Briefing, new: Ruleset, orders: Sequence[Order]
) -> list[str]:
    """Lists what a change of rules does to a faction's capacities, designs and forecast."""
    return list(figures_changed(_figures(before, old, orders), _figures(after, new, orders)))


def _figures(briefing: Briefing, rules: Ruleset, orders: Sequence[Order]) -> dict[str, int | Decimal]:
    outlook = briefing.outlook
    forecast = forecast_from(rehearse(briefing, orders, rules), briefing.nation.id, rules)
    closing = {"Citizens": forecast.citizens, "Domestic Support": forecast.support}
    closing |= named_goods(forecast.stocks, rules)
    return {
        "Industry": outlook.industry.value,
        "Research": outlook.research.value,
        "Housing": outlook.housing.value,
        "Workforce": outlook.workforce.value,
        "Credit limit": outlook.credit_limit.value,
        "Score": outlook.score.value,
        **{f"{name} at the month's end": amount for name, amount in closing.items()},
        **dict(_of_designs(briefing, rules)),
    }


def _of_designs(briefing: Briefing, rules: Ruleset) -> Iterator[tuple[str, int | Decimal]]:
    for key, sheet in briefing.designs.items():
        yield from design_figures(briefing.nation.research.designs[key].name, sheet, rules).items()


def design_figures(name: str, sheet: DesignSheet, rules: Ruleset) -> dict[str, int | Decimal]:
    figures: dict[str, int | Decimal] = {
        stat: in_plain_units(stat, each) for stat, each in sheet.stats.items()
    }
    figures["months to build"] = sheet.months
    figures |= {f"price in {good}": amount for good, amount in named_goods(sheet.price, rules).items()}
    for number, weapon in enumerate(sheet.weapons, 1):
        figures |= {f"weapon {number} {stat}": in_plain_units(stat, value) for stat, value in weapon.items()}
    return {f"{name}, {stat.replace('_', ' ')}": value for stat, value in figures.items()}


def _described(value: Any, rules: Ruleset) -> str:
    """What follows "is new": an entry's own text, then a sentence for each setting."""
    if not isinstance(value, dict) or "stat" in value:
        return f": {_plain(value, rules)}"
    sentences = [value[key].rstrip(".") for key in _OWN_TEXT if value.get(key)]
    for key, each in value.items():
        if key not in ("name", *_OWN_TEXT) and each not in (None, "", [], {}) and (key, each) != _USUAL_ROLE:
            label = key_in_words(key, rules)
            sentences.append(f"{label[:1].upper()}{label[1:]}: {_plain(each, rules)}")
    return "".join(f". {each}" for each in sentences) + "."


def _plain(value: Any, rules: Ruleset) -> str:
    match value:
        case {"stat": stat, "amount": amount, "op": op, "when": when}:
            return in_words(Modifier(stat, amount, op, tuple(when)))
        case dict():
            given = {key: each for key, each in value.items() if each not in (None, "", [], {})}
            said = (f"{key_in_words(key, rules)}: {_plain(each, rules)}" for key, each in given.items())
            return f"({'; '.join(said)})"
        case list():
            return ", ".join(_plain(each, rules) for each in value) or "none"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case str():
            return key_in_words(value, rules) if re.fullmatch(r"[a-z0-9_]+", value) else value
    return "none"
