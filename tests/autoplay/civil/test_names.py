"""The computer chooses by what things do, so it plays as well when nothing has its usual name."""

import json

import pytest

from newdawn.autoplay.players import TEMPERAMENTS
from newdawn.core import goods
from newdawn.economy.rules.schema import NAMED_SECTORS
from newdawn.engine.rulesets.loading import dump_ruleset, load_ruleset, standard_ruleset
from newdawn.engine.scenario.generated import new_world
from tests.autoplay.civil.ruling import caps_standing, rule
from tests.builders import NAMES, PLAIN, Table

# The words that the rules' own code reads: goods, sectors, kinds of part, tasks, and the names of fields.
FIXED = {
    *(value for name, value in vars(goods).items() if name.isupper() and isinstance(value, str)),
    *NAMED_SECTORS,
    *("systems", "armor", "turret", "interior", "mines", "ruins", "broken"),
}
TABLES = ("goods", "processes", "sectors", "technology", "metacap_types", "templates", "flaws", "materials")
TABLES += ("traits", "presets", "terrain", "features")
CHARACTER_SYSTEMS = ("reflex", "percentile", "traveller", "neon")


def disguised(key):
    """Reversing a key changes the order in which keys sort, too."""
    return f"x{key[::-1].replace('_', 'x').replace(' ', 'x')}"


def renamed(value, words):
    if isinstance(value, dict):
        return {
            renamed(key, words): disguised(each) if key == "name" else renamed(each, words)
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [renamed(each, words) for each in value]
    return disguised(value) if isinstance(value, str) and value in words else value


def foreign_rules():
    document = json.loads(dump_ruleset(standard_ruleset()))
    opening = document["opening"]
    # Many caps share their key with a stat, so they are renamed only where a cap is meant.
    for owner, table in (
        (document, "caps"),
        (document, "warheads"),
        *((each, "caps") for each in opening["metacaps"].values()),
    ):
        owner[table] = {disguised(key): each for key, each in owner[table].items()}
    words = {key for table in TABLES for key in document[table]} - FIXED
    words |= {*document["leaders"]["posts"], *document["power"]["sources"]} - FIXED
    words |= {*opening["metacaps"], *(each["name"] for each in opening["designs"])}
    kept = {key: document.pop(key) for key in CHARACTER_SYSTEMS}
    return load_ruleset(json.dumps(renamed(document, words) | kept).encode())


def played(rules, strategy):
    table = Table()
    table.rules, table.world = rules, new_world(rules, 1, NAMES, PLAIN)
    kinds = {order.type for order in rule(table, 14, TEMPERAMENTS[strategy])}
    return table, kinds


@pytest.mark.parametrize("strategy", ["builder", "conqueror"])
def test_it_does_as_well_with_every_key_and_name_changed(strategy):
    (usual, _), (strange, kinds) = (
        played(rules, strategy) for rules in (standard_ruleset(), foreign_rules())
    )
    assert not strange.rules.caps.keys() & usual.rules.caps.keys()
    assert not {"iron", "copper", "oil"} & strange.rules.goods.keys()
    assert kinds >= {"found", "build", "metacap", "design", "commit", "allocate", "hire", "move"}
    assert set(strange.nation.traits) == set(map(disguised, usual.nation.traits))
    assert strange.briefing().outlook.score.value >= usual.briefing().outlook.score.value * 0.9


def new_cap(stat, amount, op="add"):
    return f"""
        [caps.marvel]
        name = "Marvel"
        summary = "A GM's invention."
        fits = ["systems"]
        host = "structure"
        tags = ["civil"]
        modifiers = [{{ stat = "{stat}", amount = {amount}, op = "{op}" }}]
    """


@pytest.mark.parametrize(
    ("cap", "used"),
    [
        (new_cap("industry", 7), True),
        (new_cap("industry", 1), False),
        (new_cap("trade", 10), True),
        (new_cap("births", 5, "percent"), True),
        (new_cap("trade", -10), False),
    ],
    ids=["better factory", "worse factory", "market", "nursery", "nuisance"],
)
def test_it_builds_with_a_gms_new_cap_if_that_is_better(cap, used):
    """With Refinement, a small part of a new cap would need more workers than a large one of the old."""
    table = Table(f"metacap_types.systems.refinement = []\n{cap}")
    rule(table, 12)
    assert ("marvel" in caps_standing(table)) == used
