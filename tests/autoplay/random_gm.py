"""A GM who makes every kind of edit, with each figure often at the least or the most that its form takes."""

import json

from pydantic import ValidationError

from newdawn.core.schema import MAX_AMOUNT, MAX_NAME
from newdawn.engine.gm.edits import EDITS
from newdawn.engine.gm.edits.document import as_document
from newdawn.engine.gm.edits.limits import MAX_PERCENT

_TRIES = 8
_MOST_FACTIONS = 8


def random_edit(world, rules, lots):
    """None if no try gives one that the form takes."""
    kind = lots.choose(list(EDITS.values()))
    if kind is EDITS["faction"] and len(world.factions) >= _MOST_FACTIONS:
        return None
    schema = kind.model_json_schema()
    for _ in range(_TRIES):
        nation = world.nations[lots.choose(sorted(world.nations))]
        offered = kind.choices(world, nation, rules)
        choices = _unlisted(world, nation, rules, lots)
        choices |= {field: [value for value, _ in pairs] for field, pairs in offered.items()}
        fields = {
            field: _value(shape, choices.get(field), schema, lots)
            for field, shape in schema["properties"].items()
            if field != "type" and (field in schema.get("required", ()) or lots.chance(35))
        }
        try:
            return kind.model_validate(fields | _fitting(kind, world, nation, rules, lots))
        except ValidationError:
            continue
    return None


def _unlisted(world, nation, rules, lots):
    """For the fields that a form offers no list for."""
    held = [each.hex for each in nation.forces.batches.values()]
    return {
        "faction": [nation.id],
        "hex": lots.choose([nation.territory, held, []]) or sorted(world.hexes),
        "metacap": sorted(nation.research.metacaps),
        "flaw": sorted(rules.flaws),
        "action": sorted(nation.actions),
        "when": sorted(rules.deposits),
    }


def _fitting(kind, world, nation, rules, lots):
    """Fields that must agree with one another, which lots would seldom make them do."""
    name, metacaps = kind.model_fields["type"].default, nation.research.metacaps
    if name == "replace":
        return _replacement(world, nation, lots)
    if name == "paint":
        return {"strokes": [_stroke(world, nation, rules, lots) for _ in range(lots.between(1, 4))]}
    if name == "modifier":
        op, most = lots.choose([("add", MAX_AMOUNT), ("percent", MAX_PERCENT)])
        return {"op": op, "amount": lots.choose([-most, -100, 10, most])}
    if name == "define_figure":
        lowest, start, highest = sorted(lots.choose([-MAX_AMOUNT, 0, 50, MAX_AMOUNT]) for _ in range(3))
        return {"lowest": lowest, "start": start, "highest": highest}
    if name == "special_project":
        return {"flaw": "It leaks."}
    if name == "design":
        model = lots.choose(list(nation.research.designs.values()))
        parts = [{"metacap": key} for key in model.metacaps[: lots.between(1, 4)]]
        return {
            "template": model.template,
            "parts": [*parts, {"metacap": list(metacaps)[-1]}][: lots.between(1, 5)],
        }
    if name == "metacap":
        model = lots.choose(list(metacaps.values()))
        return {"kind": model.type, "caps": {cap: lots.choose([1, 5, 30]) for cap in model.caps}}
    hidden = world.secrets.flaws.get(nation.id, {})
    known = {key: each.flaws for key, each in metacaps.items()}
    defects = {"waive_flaw": hidden, "reveal_flaw": hidden, "remove_flaw": known}.get(name, {})
    pairs = [{"metacap": key, "flaw": each.flaw} for key, its in defects.items() for each in its]
    return lots.choose(pairs) if pairs else {}


def _stroke(world, nation, rules, lots):
    hexes = lots.shuffled(lots.choose([nation.territory, []]) or sorted(world.hexes))[: lots.between(1, 9)]
    brush, fields = lots.choose(
        [
            ("terrain", {"terrain": lots.choose(sorted(rules.terrain))}),
            ("feature", {"feature": lots.choose(sorted(rules.features)), "erase": lots.chance(40)}),
            ("owner", {"owner": lots.choose([None, *sorted(world.nations)])}),
            (
                "reserve",
                {"resource": lots.choose(sorted(rules.deposits)), "amount": lots.choose([0, MAX_AMOUNT])},
            ),
            ("region", {"name": _name(lots)}),
            ("place", {"name": _name(lots)}),
        ]
    )
    return {"brush": brush, **fields, **({"hex": hexes[0]} if brush == "place" else {"hexes": hexes})}


def _replacement(world, nation, lots):
    """Any one figure, flag or name of a nation, or of the map or the secrets."""
    document = as_document(world)
    path = lots.choose([["nations", nation.id]] * 8 + [["hexes"], ["secrets"], ["wrecks"]])
    node = document[path[0]] if len(path) == 1 else document["nations"][nation.id]
    while isinstance(node, dict | list | tuple) and node:
        keys = sorted(node) if isinstance(node, dict) else range(len(node))
        key = lots.choose(
            [each for each in keys if isinstance(node[each], dict) and node[each]] * 3 + [*keys]
        )
        path, node = [*path, str(key)], node[key]
    if isinstance(node, bool):
        value = not node
    elif isinstance(node, int):
        value = lots.choose([-MAX_AMOUNT, -1, 0, 1, MAX_AMOUNT])
    else:
        value = _name(lots) if path[-1] == "name" else None
    return {"path": "/".join(path), "value": "" if value is None else json.dumps(value)}


def _name(lots):
    return f"Mark {lots.below(10**6)}".ljust(lots.choose([0, MAX_NAME]), "x")


def _value(shape, choices, schema, lots):
    if "$ref" in shape:
        return _value(schema["$defs"][shape["$ref"].rpartition("/")[2]], choices, schema, lots)
    if "anyOf" in shape:
        return _value(shape["anyOf"][0], choices, schema, lots)
    if "enum" in shape:
        return lots.choose(shape["enum"])
    match shape.get("type"):
        case "boolean":
            return lots.chance(40)
        case "integer":
            least, most = shape.get("minimum", 0), shape.get("maximum", MAX_AMOUNT)
            return lots.choose([least, most, min(most, max(least, lots.between(0, 12)))])
        case "array":
            return lots.shuffled(choices or [])[: lots.between(0, 2)]
        case "object":
            held = shape.get("additionalProperties") or next(
                iter(shape.get("patternProperties", {0: {}}).values())
            )
            keys = lots.shuffled(choices or [])[: lots.between(1, 3)]
            return {key: _value(held, None, schema, lots) for key in keys}
    return lots.choose(choices) if choices else _name(lots)
