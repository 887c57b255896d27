"""How two briefings of one faction differ, in words. It can give away nothing that neither of them holds."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

from newdawn.atlas.places import Places, place_name
from newdawn.core.wording import counted
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation
from newdawn.factions.rules.conditions import in_words

MAX_NAMED = 12
RELATIONS, KNOWN_FLAWS, RULINGS, MODIFIERS = "Relations", "Known flaws", "Rulings", "Timed modifiers"

# For the kinds of thing that are not gained and lost.
_VERBS = {
    **dict.fromkeys([RELATIONS, MODIFIERS, "Deals"], ("begun", "ended")),
    **dict.fromkeys([KNOWN_FLAWS, RULINGS, "Jobs", "Projects", "Special projects"], ("added", "removed")),
}


def differences(old: Briefing, new: Briefing, rules: Ruleset, without: Collection[str] = ()) -> list[str]:
    """Lists what differs between two briefings. `without` names kinds to leave out, such as RULINGS."""
    before, after = old.nation, new.nation
    lines = [
        *figures_changed(_figures(before, rules), _figures(after, rules)),
        *_stocks(before, after, rules),
        *_custom_figures(old, new),
    ]
    # One set of names for both, or whatever stands on a renamed hex would seem to have moved.
    places = {**old.places, **new.places}
    was, now = _holdings(old, rules, places), _holdings(new, rules, places)
    for what in was:
        if what not in without:
            lines += _changes(what, was[what], now[what])
    return lines


def figures_changed(old: Mapping[str, int | Decimal], new: Mapping[str, int | Decimal]) -> Iterator[str]:
    for label in dict.fromkeys([*old, *new]):
        if (before := old.get(label, 0)) != (after := new.get(label, 0)):
            yield f"{label}: {before:,} \N{RIGHTWARDS ARROW} {after:,}"


def named_goods(stocks: Mapping[str, int], rules: Ruleset) -> dict[str, int]:
    return {rules.goods[key].name if key in rules.goods else key: held for key, held in stocks.items()}


def _figures(nation: Nation, rules: Ruleset) -> dict[str, int]:
    levels = nation.research.levels
    technology = {f"{each.name} (TL)": levels.get(key, 1) for key, each in rules.technology.items()}
    return {"Citizens": nation.citizens, "Domestic Support": nation.support} | technology


def _stocks(before: Nation, after: Nation, rules: Ruleset) -> Iterator[str]:
    return figures_changed(
        named_goods(before.economy.stocks, rules), named_goods(after.economy.stocks, rules)
    )


def _custom_figures(old: Briefing, new: Briefing) -> Iterator[str]:
    was, now = ({each.name: each.value for each in briefing.custom_figures} for briefing in (old, new))
    yield from (f"{name} is no longer shown" for name in was if name not in now)
    yield from (f"{name} is now shown, at {value:,}" for name, value in now.items() if name not in was)
    both = [name for name in now if name in was]
    yield from figures_changed({name: was[name] for name in both}, {name: now[name] for name in both})


def _holdings(briefing: Briefing, rules: Ruleset, places: Places) -> dict[str, dict[str, str]]:
    """By kind, the things that a faction has: each one's name, and its state if it has one."""
    nation = briefing.nation
    designs, metacaps = nation.research.designs, nation.research.metacaps.values()
    named = {
        "Land": [place_name(label, places) for label in nation.territory],
        RELATIONS: [
            f"{kind} with {briefing.factions[other].name}"
            for other, relation in nation.relations.items()
            for kind in ("war", "alliance", "trade")
            if getattr(relation, kind)
        ],
        "Meta-Caps": [each.name for each in metacaps if each.researched],
        KNOWN_FLAWS: [f"{flaw.flaw} in {each.name}" for each in metacaps for flaw in each.flaws],
        "Projects": [each.name for each in nation.research.projects],
        "Designs": [each.name for each in designs.values()],
        MODIFIERS: [
            f"{each.label} ({', '.join(map(in_words, each.modifiers))}, "
            f"to {briefing.calendar.date_name(each.until)})"
            for each in nation.conditions.values()
        ]
        + [
            f"{label} ({figure.name}, to {briefing.calendar.date_name(each.until)})"
            for figure in briefing.custom_figures
            for label, each in figure.modifiers.items()
        ],
        "Deals": [f"{each.id} with {briefing.factions[each.partner].name}" for each in nation.deals.values()],
        "Traits": [rules.traits[key].name if key in rules.traits else key for key in nation.traits],
        "Leaders": [each.name for each in nation.court.people.values() if each.hired],
        RULINGS: [each.id for each in nation.actions.values() if each.ruling],
    }
    return {what: dict.fromkeys(names, "") for what, names in named.items()} | {
        "Structures": {
            each.id: f"{designs[each.design].name} at {place_name(each.hex, places)}"
            for each in nation.economy.structures.values()
        },
        "Batches": {
            each.id: f"{each.units} × {designs[each.design].name} at {place_name(each.hex, places)}"
            for each in nation.forces.batches.values()
        },
        "Special projects": {
            each.name: f"{each.status}, {counted(each.months_left, 'month')} to go"
            for each in nation.economy.special_projects.values()
        },
        "Jobs": {each.id: f"{each.count} × {designs[each.design].name}" for each in nation.economy.queue},
    }


def _changes(what: str, was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    def only_in(these: Mapping[str, str], those: Mapping[str, str]) -> list[str]:
        return [f"{name} ({these[name]})" if these[name] else name for name in these if name not in those]

    gained, lost = _VERBS.get(what, ("gained", "lost"))
    changed = [
        f"{name} (from {was[name]} to {now[name]})" for name in now if was.get(name, now[name]) != now[name]
    ]
    for verb, names in ((gained, only_in(now, was)), (lost, only_in(was, now)), ("changed", changed)):
        if names:
            more = f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
            yield f"{what} {verb}: {', '.join(sorted(names, key=_by_number)[:MAX_NAMED])}{more}"


def _by_number(name: str) -> list[str]:
    """A sort key that puts S2 before S10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
