import pytest

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.prospects import choose_victim, prospects
from tests.autoplay.war.positions import built, campaign, commanded, given, orders, position, situation

NO_LIMIT = "rule logistics.claim_percent = 0"


def goals(table, *args, **more):
    return [line.split()[-1] for line in orders(table, *args, **more) if line.startswith(("move", "split"))]


def test_pioneers_fan_out_and_each_claims_a_hex_a_month():
    table = position(f"{NO_LIMIT}; Red batch 10 Militia at G4")
    campaign(table, 3)
    assert len(table.nation.territory) >= 7 + 15


def test_it_claims_all_the_land_that_the_rules_allow():
    """8% of its land, rounded up, is one hex a month up to twelve hexes."""
    table = position("Red batch 10 Militia at G4")
    campaign(table, 6)
    assert len(table.nation.territory) == 7 + 6


def test_it_explores_until_it_has_seen_a_rivals_land():
    def explorers(more):
        table = position(f"Red batch 10 Militia at G4; {more}")
        return sum(distance("G3", goal) == table.rules.map.spacing for goal in goals(table))

    assert explorers("") == 2
    assert explorers("hex G5 owner Blue") == 0


def test_a_harder_level_claims_land_faster():
    table = position(f"{NO_LIMIT}; Red batch 10 Militia at G4")
    easy, normal, hard = (len(set(goals(table, "builder", level))) for level in ("easy", "normal", "hard"))
    assert easy < normal < hard


@pytest.mark.parametrize(("tanks", "attacks"), [(4, False), (20, True)])
def test_it_attacks_only_with_the_odds(tanks, attacks):
    table = position(f"war Red Blue; Red batch {tanks} Tank at G7; hex G7 owner Red; Blue batch 6 Tank at G8")
    assert ("G8" in goals(table)) == attacks


def test_batches_that_are_too_weak_alone_attack_together():
    table = position("war Red Blue; Red batch 7 Tank at G4; Red batch 7 Tank at H4; Blue batch 6 Tank at G5")
    assert goals(table).count("G5") == 2
    assert "G5" not in goals(table, "conqueror", "easy")[1:]


def test_when_outnumbered_it_gathers_at_its_capital_and_builds_there():
    table = position(
        "war Red Blue; hex G5 owner Blue; Blue batch 30 Tank at G6; hex H5 owner Red; "
        "Red batch 3 Tank at G2; Red batch 3 Tank at F3"
    )
    assert goals(table) == ["G3", "G3"]
    assert {order.hex for order in given(table, "build", industry=30, level="normal")} == {"G3"}


def test_it_clears_scavengers_from_its_land():
    table = position("Green is scavengers; Green batch 8 Militia at G4; Red batch 3 Tank at G3")
    campaign(table, 1)
    assert [battle.victors for battle in table.report.battles] == [["f1"]]


def test_it_answers_a_land_grab_on_many_hexes_at_once():
    grabbed = ("F4", "G5", "H4")
    raiders = "; ".join(f"hex {label} owner Blue; Blue batch 1 Militia at {label}" for label in grabbed)
    table = position(f"war Red Blue; Red batch 6 Tank at G4; {raiders}")
    campaign(table, 1)
    assert set(grabbed) <= set(table.nation.territory)


def test_troops_that_are_out_of_supply_come_home():
    table = position("Red batch 3 Tank at L9")
    (goal,) = goals(table, "caretaker")
    assert goal in table.nation.territory


def test_a_caretaker_does_not_leave_its_own_land():
    table = position("war Red Blue; hex G5 owner Blue; Red batch 20 Tank at G4")
    assert "G5" in goals(table)
    assert "G5" not in goals(table, "caretaker")


@pytest.mark.parametrize(("guard", "raids"), [("", True), ("Red batch 5 Tank at E6", False)])
def test_scavengers_raid_only_what_is_weakly_held(guard, raids):
    table = position(f"Green is scavengers; hex E6 owner Red; Green batch 8 Militia at D6; {guard}")
    assert ("move B1 to E6" in orders(table, "scavengers", faction="f3")) == raids


def test_idle_troops_train_at_the_hard_level_only():
    table = position("Red batch 5 Tank at G3")
    assert "train B1 exercise" in orders(table, "caretaker")
    assert "train B1 instruction" in orders(table.erect("Academy"), "caretaker")
    assert not given(table, "train", "caretaker", "normal")


def test_it_posts_a_scout_on_a_rivals_border():
    table = position('hex G5 owner Blue; Red knows design "Lookout" unit T: Boots, Scopes')
    assert any(specs["sight"] and not specs.weapons for specs in built(table, industry=60))
    table = position(
        'hex G5 owner Blue; Red knows design "Lookout" unit T: Boots, Scopes; Red batch 1 Lookout at G3'
    )
    assert orders(table) == ["move B1 to G4", "stance B1 evade"]


@pytest.mark.parametrize(
    ("garrison", "strategy", "starts"),
    [(1, "builder", True), (25, "conqueror", False), (1, "caretaker", False)],
)
def test_a_war_is_worth_starting_only_on_a_much_weaker_neighbour(garrison, strategy, starts):
    table = position(f"hex G5 owner Blue; Red batch 20 Tank at G4; Blue batch {garrison} Tank at G5")
    table.world.month = 12
    now = situation(table.resurvey(), strategy)
    assert (choose_victim(now) == "f2") == prospects(now, "f2").worth_starting == starts


def test_a_war_is_lost_or_won_by_the_odds():
    def outlook(tanks):
        table = position(
            f"war Red Blue; hex G5 owner Blue; Red batch {tanks} Tank at G4; Blue batch 10 Tank at G5"
        )
        return prospects(situation(table), "f2")

    assert (outlook(3).losing, outlook(3).winning) == (True, False)
    assert (outlook(30).losing, outlook(30).winning) == (False, True)


def test_at_war_it_asks_the_economy_for_fuel():
    at_war, at_peace = (
        commanded(position(f"{war}; Red batch 20 Tank at G3"), industry=1).budget.goods_wanted["fuel"]
        for war in ("war Red Blue", "")
    )
    assert at_war > at_peace == 0


def test_it_knows_when_peace_would_shut_its_army_in():
    ring = "; ".join(f"hex {label} owner Blue" for label in neighbours("G6"))

    def outlook(war):
        now = situation(position(f"{war}; {ring}; hex G6 owner Red; Red batch 20 Tank at G6"))
        return prospects(now, "f2")

    assert outlook("war Red Blue").strands_army
    assert outlook("").odds == 0
