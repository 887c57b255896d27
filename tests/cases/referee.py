"""Plays a rule case. README.md has the format."""

import operator
import re
import shlex
from fnmatch import fnmatchcase

from newdawn.atlas.state import Place
from newdawn.core.cloning import clone
from newdawn.engine.month.world_events import trigger_event
from newdawn.engine.worldgen.new_nations import beset_by_scavengers
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.batches import muster
from newdawn.military.rules.state import Relic
from tests.builders import NAMES, Table, arena
from tests.invariants import inconsistencies

IDS = {name: f"f{number}" for number, name in enumerate(NAMES, 1)} | {"f4": "f4"}
COMPARISONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}


def value(word):
    return (
        int(word)
        if re.fullmatch(r"-?\d+", word)
        else {"none": None, "yes": True, "no": False}.get(word, word)
    )


def part(parts, label):
    return sum(each.amount for each in parts if each.label == label)


def sections(text):
    for heading, body in re.findall(
        r"^(position|orders \w+|dice|result.*):\n((?:  .*\n?)*)", text, re.MULTILINE
    ):
        yield heading, [line.strip() for line in body.splitlines()]


def set_up(lines):
    toml = "\n".join(line.removeprefix("rule ") for line in lines if line.startswith("rule "))
    table = Table(toml)
    table.world = clone(arena(toml))
    for line in lines:
        match shlex.split(line):
            case ["war" | "alliance" | "trade" as relation, one, other]:
                table.world.nations[IDS[one]].revise(IDS[other], **{relation: True})
                table.world.nations[IDS[other]].revise(IDS[one], **{relation: True})
            case ["place", label, name]:
                table.world.places[label] = Place(name)
            case ["relic", label, key]:
                kind = table.rules.relics.kinds[key]
                table.world.secrets.relics[label] = Relic(**kind.model_dump())
            case ["hex", label, *words]:
                _shape(table.world.hexes[label], words)
            case [name, "knows", *_]:
                table.know(line.split(maxsplit=2)[2], IDS[name])
            case [name, *words] if name != "rule":
                _endow(table, table.world.nations[IDS[name]], words)
    return table.resurvey()


def laid_out(position):
    """For tests in Python, whose positions are parted by semicolons."""
    return set_up([line.strip() for line in re.split("[;\n]", position) if line.strip()])


def _shape(place, words):
    match words:
        case ["owner", name]:
            place.owner = IDS[name]
        case [kind, level] if level.isdigit():
            place.contamination[kind] = int(level)
        case [terrain, *features]:
            place.terrain, place.features = terrain, tuple(features)


def _endow(table, nation, words):
    match words:
        case ["batch", units, design, "at", label, *fields]:
            batch = muster(nation, table.design(design, nation.id).id, label, int(units), 0, table.rules)
            for field, word in zip(fields[::2], fields[1::2], strict=True):
                setattr(batch, field, value(word))
        case ["structure", design, "at", label]:
            table.erect(design, label, nation.id)
        case ["flaw", metacap, flaw]:
            table.hide(metacap, flaw, nation.id)
        case ["stock", good, amount]:
            nation.economy.stocks[good] = int(amount)
        case ["support", amount]:
            nation.support = int(amount)
        case ["conquered", amount, "from", name]:
            nation.conquered[IDS[name]] = int(amount)
        case ["tech", key, level]:
            nation.research.levels[key] = int(level)
        case ["tech", level]:
            nation.research.levels = dict.fromkeys(nation.research.levels, int(level))
        case _:
            _mark_out(table, nation, words)


def _mark_out(table, nation, words):
    match words:
        case ["trait", key]:
            nation.traits = sorted([*nation.traits, key])
        case ["event", key]:
            trigger_event(table.world, key, table.rules, [nation.id])
        case ["is", "scavengers"]:
            table.world.factions[nation.id] = Rival(nation.id, nation.name, "scavengers")
            for other in table.world.nations.values():
                beset_by_scavengers(table.world, other)
        case _:
            raise ValueError(f"No position says: {words}")


def _keys(table, words):
    """The pattern of dice keys that `fire` or `Red B1 fire` stands for."""
    match words:
        case [name, force, "initiative" | "fire" | "dodge" as check]:
            return f"*/{table.world.secrets.tag(IDS[name], force)}/*{check}"
        case [name, force, check]:
            return f"{IDS[name]}/{check}/{force}"
        case [check]:
            return f"*/{check}*"


def _checks(table, words):
    return [
        roll for roll in table.outcome.rolls if roll.target and fnmatchcase(roll.key, _keys(table, words))
    ]


def figure(table, words):
    match words:
        case ["battles"]:
            return sum(not each.overrun for each in table.outcome.battles)
        case ["relics"]:
            return len(table.world.secrets.relics)
        case ["hex", label, what]:
            return _of_hex(table, label, what)
        case ["rolls", *check]:
            return len(_checks(table, check))
        case ["last", "target", *check, label]:
            return part(_checks(table, check)[-1].target.parts, label)
        case ["target", *check, label] if label[0].isupper():
            return part(_checks(table, check)[0].target.parts, label)
        case ["target", *check]:
            return _checks(table, check)[0].target.value
        case [name, force, *rest] if re.fullmatch(r"[BS]\d+", force):
            return _of_force(table, IDS[name], force, rest)
        case [name, *rest]:
            return _of_faction(table, IDS[name], rest)


def _of_hex(table, label, what):
    place = table.world.hexes[label]
    if what == "name":
        return table.world.places[label].name if label in table.world.places else None
    if what == "owner":
        return place.owner and next(name for name in IDS if IDS[name] == place.owner)
    assert what in table.rules.contaminants
    return place.contamination.get(what, 0)


def _of_force(table, faction, key, words):
    nation, report = table.world.nations[faction], table.outcome.reports[faction]
    match words:
        case ["morale", label]:
            return part(report.morale[key].parts, label)
        case ["battle", field]:
            return getattr(
                next(each for battle in report.battles for each in battle.belligerents if each.id == key),
                field,
            )
        case [field]:
            force = nation.forces.batches.get(key) or nation.economy.structures.get(key)
            if force and field == "design":
                return nation.research.designs[force.design].name
            return getattr(force, field) if force else "gone"


def _of_faction(table, faction, words):
    nation, report = table.world.nations[faction], table.outcome.reports[faction]
    match words:
        case ["support" | "citizens" | "trade" as name, label]:
            return part(report.figures[name].parts, label)
        case ["ledger", good, label]:
            return sum(part(account.lines, label) for account in report.ledger if account.good == good)
        case ["told", text]:
            return sum(text in event.text for event in report.events)
        case ["sees", label]:
            return len(seen.contacts) if (seen := nation.forces.observations.get(label)) else 0
        case ["saw", label]:
            return nation.forces.observations[label].month
        case ["report", "volleys"]:
            return sum(len(each.volleys) for each in report.battles[0].rounds)
        case ["report", field]:
            return len(getattr(report.battles[0], field))
        case ["role" | "fallen" as field]:
            return getattr(table.world.factions[faction], field)
        case [name]:
            return {
                "land": len(nation.territory),
                "structures": len(nation.economy.structures),
                "enemies": len(nation.enemies),
                "conquered": nation.unsettled,
                "hoard": nation.forces.hoard,
                "systems": sum(nation.forces.systems.values()),
                "hidden": sum(map(len, table.world.secrets.flaws.get(faction, {}).values())),
            }[name]


def play(text):
    """Each line of each result, with what was found and whether it holds."""
    table, orders, dice = None, {}, {}
    for heading, lines in sections(text):
        match heading.split():
            case ["position"]:
                table = set_up(lines)
            case ["orders", name]:
                orders[IDS[name]] = "\n".join(lines)
            case ["dice"]:
                dice = {_keys(table, line.split()[:-1]): int(line.split()[-1]) for line in lines}
            case ["result", *after]:
                table.play(orders.pop("f1", ""), months=int(after[1]) if after else 1, dice=dice, **orders)
                orders, dice = {}, {}
                assert list(inconsistencies(table.world, table.rules)) == []
                for line in lines:
                    *words, comparison, expected = shlex.split(line)
                    found = figure(table, words)
                    yield line, found, COMPARISONS[comparison](found, value(expected))
