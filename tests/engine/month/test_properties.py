"""What holds of every month, tried on seeded games of random play."""

import os
import subprocess
import sys
from functools import cache
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.autoplay.random_player import play_at_random
from newdawn.core import lookup
from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.modifiers import Modifier
from newdawn.core.storage import pack, to_json, unpack
from newdawn.core.totals import Total
from newdawn.economy.rules.state import Economy
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.forecast.checking import check
from newdawn.engine.forecast.forecast import forecast_from
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.month.month import resolve
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.world import Secrets, World
from newdawn.engine.worldgen.new_nations import faction_names, join_late
from newdawn.engine.worldgen.setup import Setup
from newdawn.factions.rules.conditions import impose
from newdawn.leaders.rules.staff import set_deceit
from newdawn.leaders.rules.state import Deceit
from newdawn.military.rules.batches import muster
from newdawn.military.rules.state import Promise, Relic
from newdawn.research.rules.flaws import possible_flaws
from newdawn.research.rules.state import Defect
from tests.builders import LoadedDice, Table, orders_from, rules_with
from tests.invariants import inconsistencies, unaccounted

RULES = rules_with("fortune.calm = { world = 12, nation = 12 }")
MONTHS = 32

seeded = pytest.mark.parametrize("seed", range(4))


def dice_for(world):
    return Dice.throwaway(str(world.month))


def at_war(world):
    """Every faction has a mixed army in the next one's borderland."""
    nations = [world.nations[key] for key, rival in world.factions.items() if rival.role == "major"]
    for nation, foe in zip(nations, [*nations[1:], nations[0]], strict=True):
        nation.revise(foe.id, war=True)
        foe.revise(nation.id, war=True)
        for name, label in product(
            ("Tank", "Militia", "Scout Car"), (foe.territory[0], *nation.territory[:2])
        ):
            muster(nation, lookup.get(nation.research.designs, name).id, label, 3, 0, RULES)
    update_map_knowledge(world, RULES)
    return world


def before(world, key):
    """A faction born in the month began it with nothing."""
    nothing = SimpleNamespace(citizens=0, support=RULES.civil_war.rebel_support, economy=Economy({}))
    return world.nations.get(key, nothing)


def play(world, orders, dice):
    return resolve(world, orders, RULES, dice, broken_moves_in(world, RULES))


def small_deal(world):
    """Random orders seldom come to one."""
    if world.month == 1:
        return {"f1": orders_from("offer f2 give 5 iron for 5 wealth")}
    offers = [
        deal.id for deal in world.nations["f2"].deals.values() if deal.partner == "f1" and not deal.ours
    ]
    return {"f1": [], "f2": orders_from(f"accept {offers[0]}")}


@cache
def history(seed):
    """Each month's world, orders and outcome.

    Odd seeds start at war, with scavengers, and even ones keep the peace. All have frequent world
    events, a faction that joins late, and a verdict.
    """
    setup = Setup(scavengers=seed % 2 == 1, last_month=MONTHS - 2)
    world, months = new_world(RULES, seed, faction_names(3), setup), []
    if seed % 2:
        world = at_war(world)
    for _ in range(MONTHS):
        if world.month == MONTHS - 6:
            join_late(world := clone(world), "Latecomers", RULES)
        orders = {key: play_at_random(brief(world, key, RULES, None), RULES) for key in world.nations}
        if seed % 2 == 0:
            orders = {key: [each for each in mine if each.type != "war"] for key, mine in orders.items()}
            if world.month < 3:
                orders |= small_deal(world)
        months.append((world, orders, play(world, orders, dice_for(world))))
        world = months[-1][2].world
    return months


@seeded
def test_the_ledger_balances_and_explains_every_stock(seed):
    for world, _, outcome in history(seed):
        for key, report in outcome.reports.items():
            opening, after = before(world, key).economy.stocks, outcome.world.nations[key].economy.stocks
            moved = {account.good: sum(line.amount for line in account.lines) for account in report.ledger}
            for good in RULES.goods:
                assert opening.get(good, 0) + moved.get(good, 0) == after.get(good, 0)
                assert good == "wealth" or after.get(good, 0) >= 0
            for account in report.ledger:
                assert account.opening + moved[account.good] == account.closing


@seeded
def test_what_changes_hands_is_neither_made_nor_lost(seed):
    assert any(
        event.kind == "gift_received"
        for *_, outcome in history(seed)
        for report in outcome.reports.values()
        for event in report.events
    )
    for world, _, outcome in history(seed):
        assert list(unaccounted(world, outcome, RULES)) == []


@seeded
def test_every_change_of_support_and_citizens_is_itemised(seed):
    for world, _, outcome in history(seed):
        for key, report in outcome.reports.items():
            for figure in ("support", "citizens"):
                change = getattr(outcome.world.nations[key], figure) - getattr(before(world, key), figure)
                assert sum(part.amount for part in report.figures.get(figure, Total()).parts) == change


@seeded
def test_the_same_inputs_give_the_same_bytes_and_are_left_alone(seed):
    for world, orders, outcome in history(seed):
        stored = pack(world)
        assert pack(play(unpack(stored, World), orders, dice_for(world))) == pack(outcome)
        play(world, orders, dice_for(world))
        assert pack(world) == stored


def test_the_hash_seed_decides_nothing():
    script = "from tests.engine.month.test_properties import *; print(pack(history(1)[-1][2]).hex())"
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert printed.strip() == pack(history(1)[-1][2]).hex()


def backwards(table):
    return dict(reversed(table.items()))


@seeded
def test_the_order_of_factions_batches_and_independent_orders_decides_nothing(seed):
    shuffler = Random(seed)
    for world, orders, outcome in history(seed):
        turned = clone(world)
        turned.nations, turned.hexes = backwards(turned.nations), backwards(turned.hexes)
        for nation in turned.nations.values():
            nation.forces.batches = backwards(nation.forces.batches)
        shuffled = {
            key: sorted(listed, key=lambda order: 0.5 if order.queued else shuffler.random())
            for key, listed in backwards(orders).items()
        }
        again = play(turned, shuffled, dice_for(world))
        assert pack([again.world, again.reports, again.rolls]) == pack(
            [outcome.world, outcome.reports, outcome.rolls]
        )


@pytest.mark.parametrize("seeds", [(0, 1), (2, 3)])
def test_the_forecast_is_the_outcome_when_no_dice_or_rivals_are_involved(seeds):
    compared = struck = 0
    for world, orders, _ in (month for seed in seeds for month in history(seed)):
        for key, mine in orders.items():
            forecast = check(ParsedOrders.of(mine), brief(world, key, RULES, None), RULES).forecast
            # Next month's event is a matter of dice. This month's is not.
            outcome = resolve(replace(world, eventful=False), {key: mine}, RULES, dice_for(world))
            nation = world.nations[key]
            exploring = any(set(batch.route) - set(nation.chart) for batch in forecast.batches.values())
            rolled = any(key in roll.factions for roll in outcome.rolls)
            # A rival's fall and the verdict are news to everyone, which no forecast can know.
            news = (outcome.world.factions, outcome.world.verdict) != (world.factions, world.verdict)
            if not (rolled or exploring or news or nation.enemies or outcome.world.nations[key].enemies):
                struck += bool(nation.incidents)
                compared += 1
                assert forecast == forecast_from(outcome, key, RULES)
    assert compared > 20
    assert struck


def shows(flaw):
    """Whoever looks at a unit sees its true Profile."""
    return any(each.stat == "profile" for each in RULES.flaws[flaw].modifiers)


def with_other_secrets(world, viewer):
    """Every Meta-Cap is flawed, every leader false, no reserve is hidden, and rivals have other figures.

    Every hex hides a relic.
    """
    twin = clone(world)
    twin.secrets = Secrets(salt=world.secrets.salt)
    twin.secrets.relics = dict.fromkeys(twin.hexes, Relic("Ray Gun", "energy", {"firepower": 3}, 5, guards=9))
    for nation in twin.nations.values():
        twin.secrets.flaws[nation.id] = {
            key: tuple(
                Defect(flaw, key)
                for flaw in possible_flaws(metacap, (), RULES)
                if nation.id == viewer or not shows(flaw)
            )
            for key, metacap in nation.research.metacaps.items()
            if metacap.researched
        }
        twin.secrets.promise[nation.id] = dict.fromkeys(nation.forces.batches, Promise(2, 2))
        for each in nation.court.people.values() if nation.id == viewer else ():
            skill = RULES.reflex.tasks[RULES.leaders.posts[each.calling].task].skill
            set_deceit(twin.secrets, viewer, each.id, Deceit(skill, 1, "f2"))
        if nation.id != viewer:
            nation.counters["J"] = nation.counters.get("J", 0) + 7
            nation.economy.stocks["iron"] = 12345
            nation.research.levels["microbiology"] = 6
            nation.traits = sorted({*nation.traits, "inventive"})
            impose(nation, "Windfall", [Modifier("trade", 50)], world.month)
    return twin


@seeded
def test_worlds_that_differ_only_in_secrets_give_a_player_the_same_bytes(seed):
    # No secret comes to light by the rules: no accident strikes, and no search, lesson or spy succeeds.
    unrevealing = {"*/accident/*": 3, "*/prospect/*": 18, "*/field-test/*": 18, "*/training/*": 18}
    unrevealing |= {"*/covert/spy/*": 18, "*/vetting": 18, "*/mole/*": 18, "*/relic/*": 18}
    for world, orders, _ in history(seed):
        before, later, shown = [], [], False
        for each in (world, with_other_secrets(world, "f1")):
            briefing = brief(each, "f1", RULES, None)
            checked = check(ParsedOrders.of(orders["f1"]), briefing, RULES)
            outcome = play(each, {"f1": orders["f1"]}, LoadedDice(unrevealing))
            rolls = [roll for roll in outcome.rolls if roll.stream == "f1"]
            after = brief(outcome.world, "f1", RULES, outcome.reports["f1"])
            # In battle and on missions the truth is meant to show, and the verdict hangs on every score.
            shown |= bool(outcome.battles) or any(story.kind != "month" for story in after.report.stories)
            shown |= any(event.kind in ("strike", "struck") for event in after.report.events)
            # A rival's fall is public, and its people can be counted when they surrender.
            shown |= (outcome.world.verdict, outcome.world.factions) != (world.verdict, world.factions)
            before.append(to_json([briefing, checked.problems, checked.forecast]))
            later.append(to_json([after, rolls]))
        assert before[0] == before[1]
        assert shown or later[0] == later[1]


def test_these_games_have_all_that_can_happen_in_them():
    reports = [
        report for seed in range(4) for _, _, outcome in history(seed) for report in outcome.reports.values()
    ]
    kinds = {event.kind for report in reports for event in report.events}
    assert {"battle", "captured", "salvaged", "deal_done", "spied", "covert_failed"} <= kinds
    assert {"founded", "world_event", "condition_ended", "verdict"} <= kinds


@seeded
def test_the_map_and_the_nations_agree(seed):
    for _, _, outcome in history(seed):
        assert list(inconsistencies(outcome.world, RULES)) == []


def test_housing_that_finishes_this_month_is_forecast_exactly():
    table = Table().play("mobilise industry 30\nbuild 1 Township")
    forecast = table.check("").forecast
    assert forecast.report == table.play().report
    assert table.told("built")


@pytest.mark.parametrize("loss", ["citizens", "support", "land"])
def test_a_nation_with_none_left_still_completes_its_months(loss):
    table = Table()
    if loss == "land":
        table.nation.economy.structures.clear()
        for label in table.nation.territory:
            table.world.hexes[label].owner = None
    else:
        setattr(table.nation, loss, 0)
    table.resurvey().play("build 1 Militia\nbuild 1 Farm\nallocate 1 iron", months=13)
    assert table.briefing().month == 14
    assert table.nation.citizens >= 0
