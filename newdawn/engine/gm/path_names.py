"""A place in the world or the ruleset, in the words that the pages use for it."""

from collections.abc import Mapping, Sequence
from typing import Any

from newdawn.engine.schema import Ruleset

# These only group fields in the stored document, and mean nothing to a reader.
_GROUPS = {"nations", "factions", "economy", "research", "forces", "court"}
# What one entry of each table is called.
_ENTRIES = {
    "actions": "action",
    "batches": "batch",
    "caps": "cap",
    "conditions": "timed modifier",
    "deals": "deal",
    "designs": "design",
    "events": "event",
    "flaws": "flaw",
    "hexes": "hex",
    "materials": "material",
    "metacaps": "Meta-Cap",
    "people": "leader",
    "queue": "job",
    "special_projects": "special project",
    "structures": "structure",
    "templates": "template",
    "traits": "trait",
}
_FIELDS = {
    "support": "Domestic Support",
    "modifiers": "effects",
    "metacap_types": "types of Meta-Cap",
    "metacaps": "Meta-Caps",
    "levels": "technology",
    "mobilised": "mobilisation",
    "counters": "last id given",
}


def place_in_words(path: Sequence[str], rules: Ruleset, *documents: Any) -> str:
    """A path in words: `nations/f2/economy/stocks/gems` is "Karsk, stocks, Gems".

    Names come from the documents.
    """
    factions = {
        key: each["name"]
        for document in reversed(documents)
        for key, each in document.get("factions", {}).items()
    }
    nodes, words, table = list(documents), list[str](), ""
    for depth, step in enumerate(path):
        listed = any(isinstance(node, list) for node in nodes) and step.isdecimal()
        nodes = [_child(node, step) for node in nodes]
        name = next((each["name"] for each in nodes if isinstance(each, dict) and "name" in each), None)
        if step in factions:
            words.append(factions[step])
        elif listed or isinstance(name, str) or step[:1].isupper():
            called = name or (str(int(step) + 1) if listed else step)
            if table in _ENTRIES:
                words[-1] = f"{_ENTRIES[table]} {called}"
            else:
                words.append(called)
        elif not (step in _GROUPS and path[0] in _GROUPS and depth <= 2 and depth < len(path) - 1):
            words.append(key_in_words(step, rules))
        table = step
    said = ", ".join(words)
    return said if path[0] in _GROUPS else said[:1].upper() + said[1:]


def key_in_words(key: str, rules: Ruleset) -> str:
    return _FIELDS.get(key) or _names(rules).get(key) or key.replace("_", " ").replace("metacap", "Meta-Cap")


def _child(node: Any, step: str) -> Any:
    if isinstance(node, list):
        return node[int(step)] if step.isdecimal() and int(step) < len(node) else None
    return node.get(step) if isinstance(node, dict) else None


def _names(rules: Ruleset) -> Mapping[str, str]:
    """The tables whose keys are used all over the world and the rules."""
    tables = (rules.contaminants, rules.features, rules.terrain, rules.technology, rules.goods)
    return {key: each.name for table in tables for key, each in table.items()}
