from newdawn.engine.scenario.building import scenario_rules
from newdawn.engine.scenario.document import Faction
from newdawn.engine.scenario.seats import resized
from tests.scenarios import valley

SECRET = """
[caps.cloak]
name = "Cloak"
summary = "Hides."
fits = ["systems"]
modifiers = [{ stat = "profile", amount = -1 }]

[audiences.caps]
cloak = ["f2", "f3"]
"""


def test_a_private_rule_stays_with_its_factions_when_the_seats_change():
    scenario = valley(house_rules=SECRET)
    scenario.factions["f3"] = Faction("Hermits", "minor", "F3")
    assert scenario_rules(resized(scenario, 3)).audiences["caps"] == {"cloak": ("f2", "f4")}
    assert scenario_rules(resized(scenario, 1)).audiences["caps"] == {"cloak": ("f2",)}
