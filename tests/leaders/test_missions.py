"""Missions, captivity, and commanders in battle."""

from functools import partial

import pytest

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import CONQUEROR
from newdawn.autoplay.civil import leaders
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.random_player import legal_among, random_order
from newdawn.core.dice import SEALED, Dice
from newdawn.core.seeded_random import SeededRandom
from newdawn.core.storage import pack, to_json, unpack
from newdawn.engine.month.month import resolve
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.engine.world import World
from newdawn.leaders.rules.captivity import list_prisoners
from newdawn.leaders.rules.systems.registry import SYSTEMS
from tests.invariants import inconsistencies
from tests.leaders.court import court, engage, parts, person, roll

every_system = pytest.mark.parametrize("system", SYSTEMS)

UNGUARDED = "rule leaders.missions.most_guards = 1; " + "; ".join(
    f"rule leaders.missions.{kind}.guards = 0" for kind in ("raid", "assassinate", "rescue", "scavenge")
)
FORTRESS = "rule leaders.missions.raid = {guards = 5, calibre = 2}; rule leaders.missions.most_guards = 5"
BATTLE = "war Red Blue; Red batch 6 Militia at G7 morale 10; Blue batch 14 Militia at G7 stance attack"


def with_agents(position="", system="reflex", count=2):
    table = court(position, system)
    for _ in range(count):
        engage(table, "agent")
    return table


def imprison(table, leader, captor="f2", ransom=30):
    leader.post, leader.captor, leader.ransom = None, captor, ransom
    list_prisoners(table.world.nations, table.world.secrets)
    return leader


def story(table, kind, faction="f1"):
    return next(each for each in table.outcome.reports[faction].stories if each.kind == kind)


def first(make, text, wanted):
    """The first month, of a few with real dice, in which something comes about."""
    return next(table for seed in range(40) if wanted(table := roll(make(), text, seed)))


@every_system
def test_a_raid_is_a_sealed_skirmish_and_each_side_reads_only_its_own_figures(system):
    table = first(partial(with_agents, system=system, count=4), "raid Blue with L1, L2, L3, L4", won)
    ours, theirs = story(table, "raid"), story(table, "raid", "f2")
    assert {each.stream for each in table.rolls("*/mission/*")} == {SEALED}
    for told in (ours, theirs):
        assert {line.side for line in told.lines if line.detail} == {told.side}
        assert {line.side for line in told.lines if line.dice} == {told.side}
    assert "Red" not in to_json([theirs, table.told("intruders", "f2")]).decode()
    assert table.outcome.reports["f3"].stories == []
    lost = next(each for each in table.outcome.reports["f2"].ledger if each.good == "wealth")
    assert (
        table.lines("wealth")["Plunder"] == -{each.label: each.amount for each in lost.lines}["Raiders"] > 0
    )


def won(table):
    return any(event.kind == "mission" and not event.warning for event in table.report.events)


@every_system
def test_the_beaten_are_wounded_and_captured_and_their_faction_is_blamed(system):
    def taken(table):
        return table.told("leader_captured") and table.told("leader_wounded")

    table = first(partial(with_agents, FORTRESS, system, 1), "raid Blue with L1", taken)
    assert (person(table).captor, person(table).post) == ("f2", None)
    assert "Agents of Red" in table.told("intruders", "f2")[0]
    assert table.parts("support")["Agents caught"] < 0
    assert "is a prisoner" in table.errors("appoint L1 as agent")[0]


def test_a_forecast_shows_a_mission_s_price_and_nothing_more():
    table = with_agents("hex G4 open ruins").resurvey()
    report = table.check("raid Blue with L1\nscavenge G4 with L2").forecast.report
    wealth = next(each for each in report.ledger if each.good == "wealth")
    missions = table.rules.leaders.missions
    assert {each.label: each.amount for each in wealth.lines}[
        "Missions"
    ] == -missions.raid.price - missions.scavenge.price
    assert report.stories == []


def test_an_assassination_kills_the_holder_of_the_post_if_there_is_one():
    def position():
        table = with_agents(UNGUARDED)
        engage(table, "research", "f2")
        return table

    table = first(
        position, "assassinate research in Blue with L1, L2", lambda each: "killed" in each.told("mission")[0]
    )
    assert person(table, faction="f2") is None
    assert table.world.nations["f2"].court.departed[0].fate == "was assassinated"
    assert "nobody at that post" in position().play("assassinate interior in Blue with L1").told("mission")[0]


def test_a_ruin_gives_goods_and_is_then_picked_clean_for_a_while():
    table = with_agents(
        f"{UNGUARDED}; hex G4 open ruins; rule leaders.missions.finds = [{{gems = 5}}]"
    ).resurvey()
    assert table.play("scavenge G4 with L1").lines("gems")["Scavenging"] >= 10
    assert "picked clean" in table.errors("scavenge G4 with L1")[0]
    assert (
        table.play(months=table.rules.leaders.missions.picked_clean - 1).errors("scavenge G4 with L1") == []
    )


def test_a_mission_exposes_a_liar():
    table = court(UNGUARDED)
    engage(table, "agent", deceit=("deception", 2))
    assert table.play("raid Blue with L1").told("liar_exposed")


def test_a_prisoner_comes_home_by_rescue_ransom_or_mercy():
    for ours, theirs, paid in (
        ("rescue L2 with L1", "", 0),
        ("ransom L2", "demand 99", 30),
        ("", "demand 0", 0),
    ):
        table = with_agents(UNGUARDED)
        name = imprison(table, person(table, "L2")).name
        table.play(ours, f2=theirs and f'{theirs} for "{name}"')
        assert (person(table, "L2").captor, table.world.nations["f2"].court.prisoners) == (None, {})
        received = next(each for each in table.outcome.reports["f2"].ledger if each.good == "wealth").lines
        assert (
            -table.lines("wealth").get("Ransom", 0)
            == sum(e.amount for e in received if e.label == "Ransom")
            == paid
        )


def test_a_captor_names_its_price_or_refuses_any_and_knows_no_sheet():
    table = with_agents()
    name = imprison(table, person(table)).name
    assert person(table.play(f2=f'demand 77 for "{name}"')).ransom == 77
    assert b"attributes" not in to_json(table.briefing("f2"))
    assert "will take no ransom" in table.play(f2=f'demand max for "{name}"').errors("ransom L1")[0]


def test_an_agent_whose_operation_is_blown_may_be_caught():
    for per, captor in ((15, None), (1, "f2")):
        table = court("rule reflex.tasks.intrigue.modifier = -1")
        engage(table, "agent", per=per)
        assert person(table.play("spy Blue", dice={"*/covert/*": 18})).captor == captor


def test_a_commander_lends_initiative_nerve_and_heart_to_every_batch_in_the_hex():
    table = court(
        f"{BATTLE}; Red batch 1 Militia at G7; Red batch 1 Militia at G3; rule leaders.leading.morale = 1"
    )
    engage(table, "commander", form=2)
    table.play(dice={"*/fire*": 18, "*/hit": 18})
    initiative = [
        parts(each).get("Commander") for each in table.rolls("*/initiative") if each.factions == ("f1",)
    ]
    assert initiative == [2 * table.rules.leaders.leading.initiative] * 2
    moods = {
        key: {each.label: each.amount for each in total.parts} for key, total in table.report.morale.items()
    }
    assert [moods[key].get("Commander") for key in ("B1", "B2", "B3")] == [2, 2, None]


def test_nerve_and_rallying_each_hold_a_batch_that_would_rout():
    fates = {}
    for name, form, rally in (("alone", None, 18), ("dull", 0, 18), ("rallied", 0, 3), ("steadied", 2, 18)):
        table = court(
            f"{BATTLE}; rule leaders.leading.nerve = 5; "
            "rule nerve = {base = 0, outnumbered = 5, under_fire = 0}"
        )
        if form is not None:
            engage(table, "commander", form=form)
        table.play(dice={"*/rally/*": rally, "*/initiative": 10, "*/leaders/*": 18, "G7/*": 18})
        fates[name] = next(each.fate for each in table.report.battles[0].belligerents if each.id == "B1")
    assert fates == {"alone": "routed", "dull": "routed", "rallied": "held", "steadied": "held"}


@every_system
def test_a_commander_can_be_wounded_in_battle(system):
    def position():
        table = court(f"{BATTLE}; rule leaders.leading.hit = 16", system)
        engage(table, "commander")
        return table

    table = first(position, "", lambda each: each.told("leader_wounded"))
    assert table.briefing().leaders["L1"].condition in ("hurt", "down")
    assert any(line.detail for line in story(table, "battle").lines)


def test_a_commander_whose_batch_is_wiped_out_may_be_taken():
    table = court(
        "war Red Blue; Red batch 3 Militia at G7 retreat_at 100 morale 100; "
        "Blue batch 4 Militia at G7; rule nerve.rout = 99"
    )
    engage(table, "commander")
    blue = table.world.secrets.tag("f2", "B1")
    table.play(dice={"*/L1/*": 18, "*/dodge*": 18, f"*{blue}*": 3, "G7/*": 18})
    assert person(table).captor == "f2"


@every_system
def test_random_leader_orders_and_the_chamberlain_keep_the_world_sound_in_any_order(system):
    table, rng = with_agents("war Red Blue; hex G4 open ruins", system).resurvey(), SeededRandom(system)
    # Whether a fit agent ever applies to the chamberlain is a matter of luck.
    for _ in range(2):
        engage(table, "agent", "f2")
    kinds = [kind for kind in ORDER_TYPES if kind.topic in ("leaders", "covert")]
    seen = set()
    for month in range(30):
        for nation in table.world.nations.values():
            nation.economy.stocks["wealth"] = 500
        orders = {}
        for key in ("f1", "f3"):
            ideas = [random_order(rng.choose(kinds), table.briefing(key), table.rules, rng) for _ in range(8)]
            ideas = [each for each in ideas if each and (each.type != "dismiss" or rng.chance(20))]
            orders[key] = legal_among(ideas, table.briefing(key), table.rules)
        now = Situation(table.briefing("f2"), table.rules, CONQUEROR)
        leaders.manage_leaders(Survey(now))
        orders["f2"] = now.orders
        stored = unpack(pack(table.world), World)
        table.outcome = resolve(table.world, orders, table.rules, Dice.throwaway(str(month)))
        turned = {key: mine[::-1] for key, mine in reversed(orders.items())}
        again = resolve(stored, turned, table.rules, Dice.throwaway(str(month)))
        assert pack([again.world, again.reports]) == pack([table.outcome.world, table.outcome.reports])
        table.world = table.outcome.world
        assert list(inconsistencies(table.world, table.rules)) == []
        seen |= {
            (key, event.kind) for key, report in table.outcome.reports.items() for event in report.events
        }
    assert {("f1", "mission"), ("f1", "leader_wounded"), ("f2", "hired"), ("f2", "mission")} <= seen
