"""The features that only maps from geography have."""

import pytest

from newdawn.atlas.generation import generate
from newdawn.atlas.state import Hex
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from newdawn.military.rules.terrain import entry_cost, landscape_of
from newdawn.web.ui.maps.rivers import river_links

RULES = standard_ruleset()


def test_they_change_no_generated_map():
    older = RULES.model_copy(
        update={"features": {key: RULES.features[key] for key in ("forest", "ruins", "highway")}}
    )
    assert generate(RULES, 7, ["f1", "f2"]) == generate(older, 7, ["f1", "f2"])


@pytest.mark.parametrize(
    ("feature", "walking", "driving", "cover"),
    [("desert", 11, 20, 0), ("ice", 13, 45, 0), ("river", 11, 25, 1)],
)
def test_each_has_the_effect_that_the_manual_states(feature, walking, driving, cover):
    place = Hex("open", (feature,))
    assert [entry_cost(place, RULES.mobility[key], RULES) for key in ("walk", "wheels")] == [walking, driving]
    assert landscape_of(place, RULES).cover == cover


def test_house_rules_may_have_their_own_desert():
    assert house_rules('[features]\ndesert = { name = "Waste", chance = 5 }').features["desert"].chance == 5
    terrain = '[terrain]\ndesert = { name = "Sand", share = 5 }\n[ground]\ndesert = { range = 10 }'
    assert house_rules(terrain).terrain["desert"].name == "Sand"


def test_a_river_is_drawn_from_its_mouth_and_never_in_a_loop():
    assert river_links(["A2", "A3", "A4"], {"A5"}) == {"A4": ["A5", "A3"], "A3": ["A4", "A2"], "A2": ["A3"]}
    assert sum(map(len, river_links(["A1", "A2", "B1"], set()).values())) == 4
