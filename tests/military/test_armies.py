"""What must hold of armies in any position. tests/cases/armies has the rules one by one."""

from random import Random

import pytest

from newdawn.atlas.hexes import around
from newdawn.autoplay.war.estimates.attack_odds import attack_odds
from newdawn.core.dice import Dice
from newdawn.core.storage import to_json
from newdawn.engine.forecast.idle import idle_forces
from newdawn.engine.forecast.plan import Plan
from newdawn.engine.month.month import resolve
from newdawn.engine.orders.parsing import read_json, read_text, write_text
from newdawn.engine.orders.registry import dump_orders
from newdawn.military.rules.movement.columns import months_to_arrive
from tests.builders import orders_from
from tests.cases.referee import laid_out

WAR = """
    war Red Blue
    Red batch 20 Militia at G5
    Red batch 4 "Scout Car" at F5
    Red batch 6 Tank at G5
    Blue batch 25 Militia at G6
"""
ATTACK = "army {0} B1, B2, {1}\nnickname B3 {1}\nstance {0} attack\nstance {1} defend\nmove {0} to G6"


def month(table, orders):
    return resolve(table.world, {"f1": orders}, table.rules, Dice.throwaway("armies"))


@pytest.mark.parametrize("seed", range(8))
def test_an_army_arrives_together_in_the_month_that_was_foretold(seed):
    random, land = Random(seed), sorted(around("G4", 2))
    ground = [f"hex {label} {random.choice(['open', 'rough', 'open forest'])}" for label in land]
    *starts, waypoint, goal = random.sample(land, 4)
    designs = ["Militia", '"Scout Car"', "Tank", "Artillery", "Truck"]
    batches = [f"Red batch 1 {design} at {random.choice(starts)} army North" for design in designs]
    table = laid_out(";".join([*ground, *(f"hex {each} owner Red" for each in land), *batches]))
    # It comes to a waypoint first, and may cross its goal on the way there.
    orders = f"move North to {goal} via {waypoint}"
    planned = Plan(table.briefing(), orders_from(orders), table.rules).briefing
    months = months_to_arrive(planned.nation.forces.batches.values(), planned, table.rules)
    for _ in range(months):
        table.play(orders)
        orders, marching = "", {each.destination for each in table.nation.forces.batches.values()}
        assert len(marching) == 1
        months -= 1
        assert marching == {goal if months else None}
    assert {each.hex for each in table.nation.forces.batches.values()} == {goal}


def test_the_order_of_the_list_changes_nothing():
    table, orders = laid_out(WAR), list(orders_from(ATTACK.format("North", "Fist")))
    outcome = month(table, orders)
    assert outcome.battles
    for seed in range(4):
        Random(seed).shuffle(orders)
        again = month(table, orders)
        assert (again.world, again.reports, again.rolls) == (outcome.world, outcome.reports, outcome.rolls)


def test_names_shift_no_roll_and_never_reach_a_rival():
    seen = []
    for names in (("Aardvarks", "Zebras"), ("Zebras", "Aardvarks")):
        table = laid_out(WAR).play(ATTACK.format(*names))
        rival = to_json(table.briefing("f2"))
        assert table.outcome.battles
        assert b"Zebras" not in rival
        seen.append((rival, table.outcome.rolls))
    assert seen[0] == seen[1]


def test_a_batch_that_is_sold_leaves_its_names_behind_and_the_army_marches_on():
    table = laid_out("""
        alliance Red Blue
        Red batch 5 Militia at G4 army North name Pikes
        Red batch 2 "Scout Car" at G4 army North
    """)
    table.play("move North to G8\noffer Blue batches B1").play(f2="accept T1")
    [bought] = table.world.nations["f2"].forces.batches.values()
    assert (bought.name, bought.army, bought.destination) == (None, None, None)
    # The Scout Car covers two hexes a month once it has nobody to wait for.
    assert table.play().nation.forces.batches["B2"].hex == "G8"


def test_the_others_go_in_once_the_batch_that_they_wait_for_is_lost():
    table = laid_out("""
        war Red Blue
        Red batch 1 Militia at G4 army North
        Red batch 4 "Scout Car" at H7 army North
        Blue batch 30 Tank at F5 stance attack
    """)
    table.play("move North to G7", f2="move B1 to G5")
    assert {key: each.hex for key, each in table.nation.forces.batches.items()} == {"B2": "H7"}
    assert table.play().nation.forces.batches["B2"].hex == "G7"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("army North B1\nmove Nroth to G4", 'no batch or army called "Nroth". Did you mean "North"?'),
        ("army North B1, B9", "You have no batch B9."),
        ("army B7 B1", "would be mistaken for an id"),
        ("nickname B1 North\narmy north B2", 'The name "North" is taken.'),
        ("army North B1\narmy South B1", "Another order puts Militia (B1) in North."),
        ("army North B1\ndisband North", "North is an army, and this is for one batch."),
        ("army North B1\nmove North to G9\nhalt north", "Another order also decides where"),
        ("nickname B1 Pikes\nmove Pikes to G4\nhalt B1", "Another order also decides where B1 goes."),
        ("army North B1\nmove North to C7", "No batch of North can do this."),
        ("move B1 to G4 via C7", "belongs to Green"),
        ("move B1 to G4 via " + ", ".join(["G3"] * 11), "at most 10"),
        ("rally join Reserve\nhalt Reserve", "Reserve has no batches yet."),
        ("rally at G4 for Farm", "Farm is a structure"),
        ("detach B1", "Militia (B1) is in no army."),
        ("build 1 Farm repeat", "Only units can be built again"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(text, cause):
    assert cause in " ".join(laid_out(WAR + "Red batch 1 Militia at D7").errors(text))


def test_the_new_orders_mean_the_same_as_text_and_as_json():
    text = 'army "First Army" B1, "Old Guard"\nmove "First Army" to G4 via G5, G6\n'
    text += 'build 2 "Tank" repeat\nrally\n'
    typed = read_text("ARMY \u201cFirst Army\u201d b1,'Old Guard'\n" + text.partition("\n")[2]).orders
    assert write_text(read_json(dump_orders(typed)).orders) == text


def test_an_armys_duty_goes_to_those_that_can_do_it():
    table = laid_out("war Red Blue; hex G8 deep_water; Red batch 1 Gunboat at G8; Red batch 1 Militia at G3")
    batches = table.play("army Fleet B1, B2\nbombard G9 with Fleet").nation.forces.batches
    assert (batches["B1"].duty.kind, batches["B2"].duty) == ("bombard", None)


def test_a_job_that_repeats_goes_behind_the_others_and_ends_with_its_design():
    table = laid_out("Red stock iron 500").play(
        "mobilise industry 10\nbuild 1 Militia repeat\nbuild 99 Truck"
    )
    assert [(job.id, job.repeat) for job in table.nation.economy.queue] == [("J2", 0), ("J1", 1)]
    table.play("cancel J2\nretire Militia", months=3)
    assert table.nation.economy.queue == []


def idle(table, orders=""):
    return [each.called for each in idle_forces(Plan(table.briefing(), orders_from(orders), table.rules))]


def test_what_is_idle():
    table = laid_out(WAR + "Red batch 1 Militia at G3 morale 0")
    assert idle(table, "army North B1, B2, B4\nstance North attack") == ["North", "B3"]
    assert idle(table, "army North B1, B2\nmove B1 to G4\ntrain B3 exercise") == ["B2"]
    table.play("halt B1\nmove B2 to F4", dice={"*/rally/*": 18})
    assert idle(table) == ["B2", "B3"]
    assert "B1" in idle(table.play("move B1 to G4", dice={"*/rally/*": 18}))


def test_a_halt_lasts_one_month_without_the_rule():
    table = laid_out("rule logistics.halted_hold = false; Red batch 1 Militia at G3")
    assert idle(table, "halt B1") == []
    assert idle(table.play("halt B1")) == ["B1"]


def odds(position, *called, place="G6"):
    table = laid_out(position)
    return attack_odds(table.briefing(), called, place, table.rules)


def share_won(odds):
    return odds.attacker.wins / odds.trials


def test_the_odds_follow_the_numbers():
    position = "war Red Blue; Red batch {} Militia at G5 stance attack; Blue batch 20 Militia at G6"
    few, many = (odds(position.format(units), "B1").odds for units in (5, 200))
    assert share_won(few.weaker) < 0.1
    assert share_won(many.stronger) > 0.9
    assert [each.defender.losses[0].units for each in (many.weaker, many.likely, many.stronger)] == [
        20,
        20,
        30,
    ]


def test_the_odds_know_only_what_was_sighted():
    hidden = "Blue flaw Rifles jamming; Red flaw Rifles jamming; Blue batch 9 Tank at G10"
    secret = WAR.replace("at G6", "at G6 veterancy 5 morale 99") + hidden
    assert odds(secret, "B1", "B3") == odds(WAR, "B3", "B1")


def test_the_odds_say_how_old_the_sighting_is_and_who_is_left_out():
    table = laid_out(WAR + "hex H3 deep_water; Red batch 1 Gunboat at H3")
    table.play("move B1 to G3\nmove B2 to G3\nmove B3 to G3\nstance B1 evade", months=1).play(months=2)
    found = attack_odds(table.briefing(), ["B1", "B4"], "G6", table.rules)
    assert found.seen < table.world.month
    assert f"The sighting is {table.world.month - found.seen} months old" in " ".join(found.caveats)
    assert (found.attackers, found.caveats[0]) == (["B1"], "B4 is left out: it cannot enter that ground.")
    unseen = odds(WAR, "B1", place="G12")
    assert (unseen.seen, unseen.odds) == (None, None)
