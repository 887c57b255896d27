"""A month, as a pure function."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from newdawn.core.calendar import Step
from newdawn.core.cloning import clone
from newdawn.core.dice import Dice, Roll
from newdawn.core.events import Event
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order, Problem
from newdawn.diplomacy.rules.covert.operations import run_operations
from newdawn.diplomacy.rules.deals.exchange import settle_deals
from newdawn.diplomacy.rules.deals.offers import end_by_war
from newdawn.diplomacy.rules.gifts import deliver_gifts
from newdawn.diplomacy.rules.remarks import deliver_remarks
from newdawn.diplomacy.rules.treaties import conduct_diplomacy
from newdawn.engine import custom_figures, victory
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.month import civil_war, elimination, world_events
from newdawn.engine.month.faction_month import FactionMonth, Watcher
from newdawn.engine.month.lapses import Lapses
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World
from newdawn.factions.rules.contamination import spread_and_fade
from newdawn.factions.rules.nation_names import rename_nations
from newdawn.factions.rules.renaming import renamed_places
from newdawn.leaders.rules import captivity, commanders, routine
from newdawn.leaders.rules.missions import run_missions
from newdawn.leaders.rules.orders import rename_leaders
from newdawn.military.rules import conquest, scavenging
from newdawn.military.rules.combat import warheads
from newdawn.military.rules.combat.engagement import fight_battles
from newdawn.military.rules.combat.record import BattleReport
from newdawn.military.rules.desertion import BrokenMoves, desert
from newdawn.military.rules.duties.blockade import tell_of_blockade, tell_of_blockading
from newdawn.military.rules.duties.orders import end_spent_duties
from newdawn.military.rules.duties.sea_lanes import tell_of_lanes
from newdawn.military.rules.movement.marching import march
from newdawn.military.rules.salvage.wrecks import salvage
from newdawn.military.rules.theatre import Theatre


class Outcome(Struct, kw_only=True):
    world: World
    reports: dict[str, Report]
    problems: dict[str, list[Problem]]
    """What was wrong with each faction's orders, by their position."""
    events: list[Event]
    """Those that are the GM's alone."""
    rolls: list[Roll]
    battles: list[BattleReport]
    """With nothing left out."""


def resolve(
    world: World,
    orders: Mapping[str, Sequence[Order]],
    rules: Ruleset,
    dice: Dice,
    broken_moves: BrokenMoves | None = None,
    watch: Watcher | None = None,
) -> Outcome:
    """Plays one month on a copy of the world, and leaves the world that is passed in as it was.

    `broken_moves` chooses what Broken batches do, since they take no orders.
    """
    # The copy is in key order, so ties fall the same way however the caller's world was put together.
    world = clone(world)
    faction_months = {
        nation.id: FactionMonth(world, nation, orders.get(nation.id, ()), rules, dice, watch)
        for nation in in_order(world.nations)
    }
    lapses = {key: Lapses(faction_month.context) for key, faction_month in faction_months.items()}
    battles = _play(world, faction_months, broken_moves or {}, rules, dice)
    for key, each in lapses.items():
        if not world.factions[key].fallen:
            each.tell(faction_months[key].military)
    custom_figures.close_month(world)
    world.month += 1
    update_map_knowledge(
        world, rules, {key: faction_month.military.visited for key, faction_month in faction_months.items()}
    )
    return Outcome(
        world=world,
        reports={key: faction_month.close() for key, faction_month in faction_months.items()},
        problems={key: faction_month.runner.problems for key, faction_month in faction_months.items()},
        events=[
            event for each in faction_months.values() for event in each.context.events if event.to is None
        ],
        rolls=dice.rolls,
        battles=battles,
    )


def _play(
    world: World,
    faction_months: dict[str, FactionMonth],
    broken_moves: BrokenMoves,
    rules: Ruleset,
    dice: Dice,
) -> list[BattleReport]:
    """Every faction finishes a step before any begins the next."""
    contexts = {key: faction_month.context for key, faction_month in faction_months.items()}
    homes = {key: faction_month.staff for key, faction_month in faction_months.items()}
    theatre = Theatre(
        {key: each.military for key, each in faction_months.items()}, world.hexes, world.wrecks, rules, dice
    )

    for faction_month in faction_months.values():
        if world.factions[faction_month.nation.id].fallen:
            elimination.run_fallen_month(faction_month)

    def everywhere(step: Callable[[FactionMonth], None]) -> None:
        for key, faction_month in faction_months.items():
            if not world.factions[key].fallen:
                step(faction_month)

    def take_orders(step: Step) -> None:
        everywhere(lambda faction_month: faction_month.runner.carry_out(step))

    take_orders(Step.DIPLOMACY)
    conduct_diplomacy(contexts)
    everywhere(lambda faction_month: end_by_war(faction_month.context))
    everywhere(lambda each: tell_of_blockade(each.context))
    everywhere(lambda each: tell_of_lanes(each.context))
    take_orders(Step.TRADE)
    settle_deals(contexts, theatre)
    deliver_gifts(contexts)
    deliver_remarks(contexts)
    conquest.send_guests_home(theatre)

    everywhere(FactionMonth.staff_and_mobilise)
    everywhere(FactionMonth.produce)
    everywhere(FactionMonth.consume)
    everywhere(FactionMonth.build)
    everywhere(FactionMonth.research)

    take_orders(Step.COVERT)
    routine.begin_month(homes)
    for faction, victim in run_operations(contexts, theatre):
        captivity.hunt_agent(homes[faction], homes[victim])
    run_missions(homes, dice)

    desert(theatre, broken_moves)
    take_orders(Step.MOVEMENT)
    everywhere(lambda each: end_spent_duties(each.context, each.catalogue))
    march(theatre)
    take_orders(Step.STRIKES)
    warheads.launch_strikes(theatre)
    everywhere(lambda each: commanders.take_command(each.staff, each.military))
    fight_battles(theatre)
    everywhere(lambda each: commanders.roll_for_wounds(each.staff, each.military, homes))
    conquest.take_ground(theatre)
    conquest.land_aircraft(theatre)
    everywhere(lambda each: tell_of_blockading(each.context, each.catalogue))
    warheads.suffer_contamination(theatre)

    salvage(theatre)
    scavenging.grow(theatre)
    everywhere(FactionMonth.repair_train_and_test)
    world.places = renamed_places(world.places, contexts.values())
    everywhere(FactionMonth.settle_morale_and_support)
    world_events.draw_events(world, contexts, rules, dice)
    spread_and_fade(world.hexes, rules)
    if world.calendar.is_december(world.month):
        everywhere(FactionMonth.end_the_year)

    elimination.break_up(world, faction_months)
    civil_war.conclude(world, faction_months)
    civil_war.break_out(world, faction_months)
    elimination.mark_fallen(world, faction_months)
    for faction_month in faction_months.values():
        routine.end_month(faction_month.staff, faction_month.military)
        rename_leaders(faction_month.context)
    rename_nations(world.factions, (each.context for each in faction_months.values()))
    captivity.list_prisoners(world.nations, world.secrets)
    _declare_victory(world, faction_months, rules)
    return theatre.battles


def _declare_victory(world: World, faction_months: dict[str, FactionMonth], rules: Ruleset) -> None:
    """A verdict stands once it is given, though the months can go on."""
    if world.verdict is None and (verdict := victory.judge(world, rules)):
        world.verdict = verdict
        for faction_month in faction_months.values():
            faction_month.context.tell("verdict", verdict.why)
