"""Whole games between computer players, with no database."""

from collections import Counter
from collections.abc import Sequence
from importlib import import_module

import msgspec
from msgspec import Struct

from newdawn.autoplay.players import PLAYERS, Player
from newdawn.core.dice import Dice
from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order, unknown
from newdawn.core.storage import digest, to_json
from newdawn.engine.briefing import Briefing, brief
from newdawn.engine.genesis import faction_names, new_world
from newdawn.engine.month import Outcome, resolve
from newdawn.engine.reading import read_json, read_text
from newdawn.engine.report import Report
from newdawn.engine.ruleset import Ruleset

# What each count adds up, among the events of a month.
_COUNTED_EVENTS = {
    "flaws_assigned": "flaw_assigned",
    "flaws_found": "flaw_found",
    "trades": "gift_received",
    "salvages": "salvaged",
}
COUNTS = (
    "battles",
    "flaws_assigned",
    "flaws_found",
    "tech_rolls",
    "salvages",
    "trades",
    "missions",
    "leaders_wounded",
)


class Standing(Struct):
    name: str
    strategy: str
    score: int
    support: int
    wealth: int
    citizens: int


class GameResult(Struct):
    digest: str
    winner: str
    counts: dict[str, int]
    factions: list[Standing]


class Simulation(Struct):
    games: list[GameResult]


def simulate(
    rules: Ruleset, *, seed: int, factions: int, months: int, games: int, strategies: Sequence[str]
) -> Simulation:
    """Strategies are dealt round the seats, and move on by one seat in each game."""
    players = [(name, _player(name)) for name in strategies]
    return Simulation(
        [
            _play(
                rules,
                seed + game,
                months,
                [players[(seat + game) % len(players)] for seat in range(factions)],
            )
            for game in range(games)
        ]
    )


def _player(strategy: str) -> Player:
    if strategy in PLAYERS:
        return PLAYERS[strategy]
    module, _, function = strategy.partition(":")
    if not module or not function:
        raise ValueError(
            f"{unknown('strategy', strategy, PLAYERS).message} Use {', '.join(PLAYERS)} or module:function."
        )
    try:
        play = getattr(import_module(module), function)
    except (ImportError, AttributeError) as fault:
        raise ValueError(f"The bot {strategy} could not be loaded: {fault}.") from fault

    def bot(briefing: Briefing, rules: Ruleset) -> list[Order]:
        """It gets the API's JSON, and answers with text or with a list of JSON orders."""
        answer = play(msgspec.json.decode(to_json(briefing)))
        draft = read_text(answer) if isinstance(answer, str) else read_json(to_json({"orders": answer}))
        if draft.problems:
            first = draft.problems[0]
            raise ValueError(
                f"The bot {strategy}, month {briefing.month}, order {first.line}: {first.message}"
            )
        return draft.orders

    return bot


def _play(rules: Ruleset, seed: int, months: int, seats: Sequence[tuple[str, Player]]) -> GameResult:
    world = new_world(rules, seed, faction_names(len(seats)))
    seated = dict(zip((nation.id for nation in in_order(world.nations)), seats, strict=True))
    counts: Counter[str] = Counter()
    reports: dict[str, Report] = {}
    for _ in range(months):
        orders = {
            key: play(brief(world, key, rules, reports.get(key)), rules) for key, (_, play) in seated.items()
        }
        outcome = resolve(world, orders, rules, Dice.throwaway(f"{seed}/{world.month}"))
        world, reports = outcome.world, outcome.reports
        counts += _count(outcome)
    standings = [_standing(brief(world, key, rules, None), strategy) for key, (strategy, _) in seated.items()]
    winner = max(standings, key=lambda standing: standing.score)
    return GameResult(digest(world), winner.name, {name: counts[name] for name in COUNTS}, standings)


def _count(outcome: Outcome) -> Counter[str]:
    reports = outcome.reports.values()
    kinds = Counter(
        event.kind for events in (outcome.events, *(each.events for each in reports)) for event in events
    )
    counts = Counter({name: kinds[kind] for name, kind in _COUNTED_EVENTS.items()})
    return counts + Counter(
        battles=len(outcome.battles), tech_rolls=sum(len(each.tech_rolls) for each in reports)
    )


def _standing(briefing: Briefing, strategy: str) -> Standing:
    nation = briefing.nation
    wealth = nation.economy.stocks.get(WEALTH, 0)
    return Standing(
        nation.name, strategy, briefing.outlook.score.value, nation.support, wealth, nation.citizens
    )
