"""A game with no server or database, which a program plays a month at a time."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES, Difficulty
from newdawn.autoplay.bots import Bot, bot_player, player_for
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.autoplay.players import STAND_INS, Player
from newdawn.autoplay.submissions import Json, as_json, check_answer, keep_sound
from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.month.month import Outcome
from newdawn.engine.plot.month import play_month
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset, house_rules, standard_ruleset
from newdawn.engine.scenario.building import scenario_rules, world_from
from newdawn.engine.scenario.checking import require_sound
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.files import read_scenario
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.scenario.seats import with_seats
from newdawn.engine.scenario.shipped import SHIPPED, shipped_scenario
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS, faction_names
from newdawn.engine.worldgen.setup import MAX_MONTHS, Characters, Setup

YOU = "you"
"""In place of a strategy, it marks a seat whose orders are given to `step`."""


@dataclass(frozen=True)
class State:
    """What your seats know as a month starts, as the API's JSON and by faction id."""

    briefings: dict[str, Json]
    problems: dict[str, list[Json]]
    """What was wrong with the orders of the month before. Those with an error were dropped."""
    done: bool
    """All the months have been played, or all your factions have fallen."""

    @property
    def briefing(self) -> Json:
        """The briefing of your only seat."""
        return self.briefings[_only(list(self.briefings))]


class PlayedMonth(NamedTuple):
    briefings: dict[str, Briefing]
    """Those that the computer and the bots were given."""
    orders: dict[str, list[Order]]
    outcome: Outcome


class Environment:
    """A game in which each seat is `"you"`, a strategy of the computer's, a bot or its `module:function`.

    `ruleset` is a file of house rules, and `scenario` is a file or a shipped name. Call `reset` to begin.
    """

    # These are replaced each month and never changed, so that copies can share them.
    world: World
    _reports: dict[str, Report]

    def __init__(
        self,
        seats: Sequence[str | Bot],
        *,
        months: int = 60,
        difficulty: Difficulty = DEFAULT_DIFFICULTY,
        characters: Characters = "reflex",
        ruleset: Ruleset | Path | str | None = None,
        scenario: Scenario | Path | str | None = None,
    ) -> None:
        if isinstance(seats, str) or not 1 <= len(seats) <= MAX_FACTIONS:
            raise ValueError(f'Give a list of 1 to {MAX_FACTIONS} seats, such as ["you", "builder"].')
        if difficulty not in DIFFICULTIES:
            raise ValueError(f"{difficulty} is no level. Use {', '.join(DIFFICULTIES)}.")
        self._seats = [_player_of(each, difficulty) for each in seats]
        self._months, self._characters = months, characters
        self._ruleset, self._scenario = ruleset, scenario
        self.players: dict[str, Player | None] = {}
        """By faction, in the order of the seats. Yours have None."""

    def reset(self, seed: int = 1) -> State:
        """Starts a new game. The seed fixes the dice, and any generated map."""
        scenario = _scenario_for(self._scenario, seed, len(self._seats))
        self._rules = _rules_for(self._ruleset, scenario)
        self.world = opening_world(
            self._rules, seed, self._months, len(self._seats), self._characters, scenario
        )
        majors = [rival.id for rival in in_order(self.world.factions) if rival.role == "major"]
        self.players = dict(zip(majors, self._seats, strict=True))
        self._reports, self._dice, self._played = {}, str(seed), 0
        return self._state({key: [] for key in self._yours()})

    def step(self, orders: Any = None) -> State:
        """Plays a month. For several seats, `orders` is a dict by faction id.

        A list that cannot be read at all raises ValueError, and the month is not played.
        """
        yours = self._yours()
        if self._is_done():
            raise ValueError("The game is over. Call reset to start another.")
        if not isinstance(orders, Mapping) or "orders" in orders or "type" in orders:
            orders = {} if orders is None else {_only(yours): orders}
        given = {self._seat(key): each for key, each in orders.items()}
        kept = {key: keep_sound(given.get(key), *self._view(key)) for key in yours}
        self.play({key: each.orders for key, each in kept.items()})
        return self._state({key: as_json(each.problems) for key, each in kept.items()})

    def check(self, orders: Any, faction: str | None = None) -> Json:
        """Returns the orders as understood, their problems and a forecast, as `POST T/check/` does."""
        checked = check_answer(orders, *self._view(self._seat(faction)))
        return {
            "orders": [each.model_dump(mode="json") for each in checked.orders],
            "problems": as_json(checked.problems),
            "forecast": as_json(checked.forecast),
        }

    def ruleset(self, faction: str | None = None) -> Json:
        """Returns the rules as far as a seat knows them, as `GET T/ruleset/` does."""
        key = self._seat(faction)
        return known_rules(self._rules, self.world.nations[key]).model_dump(mode="json")

    def copy(self, dice: int | None = None) -> Self:
        """Returns a game that goes on by itself. It holds every secret that this one does.

        It also rolls the same dice, unless `dice` is a seed for others.
        """
        self._yours()
        twin = copy.copy(self)
        if dice is not None:
            twin._dice = f"{self._dice}+{dice}"
        return twin

    def play(self, yours: Mapping[str, list[Order]]) -> PlayedMonth:
        """Plays a month with orders that are already parsed. Nothing is turned into JSON."""
        # In key order, as the server reads a world from storage.
        world, rules, briefings, orders = clone(self.world), self._rules, {}, {}
        for key, rival in world.factions.items():
            if key in yours:
                orders[key] = yours[key]
            elif key in self.players or not rival.fallen:
                briefing = briefings[key] = brief(world, key, rules, self._reports.get(key))
                player = self.players.get(key) or player_for(STAND_INS[rival.role])
                orders[key] = player(briefing, known_rules(rules, briefing.nation))
        dice = Dice.throwaway(f"{self._dice}/{world.month}")
        outcome = play_month(world, orders, rules, dice, broken_moves_in(world, rules))
        self.world, self._reports, self._played = outcome.world, outcome.reports, self._played + 1
        return PlayedMonth(briefings, orders, outcome)

    def _yours(self) -> list[str]:
        if not self.players:
            raise ValueError("The game has not started. Call reset first.")
        return [key for key, player in self.players.items() if player is None]

    def _seat(self, faction: str | None) -> str:
        yours = self._yours()
        if faction is not None and faction not in yours:
            raise ValueError(f"{faction} is not a seat of yours. You play {', '.join(yours) or 'none'}.")
        return faction or _only(yours)

    def _view(self, faction: str) -> tuple[Briefing, Ruleset]:
        briefing = brief(clone(self.world), faction, self._rules, self._reports.get(faction))
        return briefing, known_rules(self._rules, briefing.nation)

    def _is_done(self) -> bool:
        fallen = [self.world.factions[key].fallen for key in self._yours()]
        return self._played >= self._months or (bool(fallen) and all(fallen))

    def _state(self, problems: dict[str, list[Json]]) -> State:
        return State({key: as_json(self._view(key)[0]) for key in self._yours()}, problems, self._is_done())


def opening_world(
    rules: Ruleset, seed: int, months: int, factions: int, characters: Characters, scenario: Scenario | None
) -> World:
    """Returns the world that a simulated game starts from, in which the best score after `months` wins."""
    setup = Setup(victory="score", last_month=min(max(1, months), MAX_MONTHS), characters=characters)
    if scenario:
        return world_from(
            replace(scenario, victory=setup.chosen_victory(), characters=characters), rules, seed
        )
    return new_world(rules, seed, faction_names(factions), setup)


def _player_of(seat: str | Bot, difficulty: Difficulty) -> Player | None:
    if isinstance(seat, str):
        return None if seat == YOU else player_for(seat, difficulty)
    return bot_player(seat, getattr(seat, "__name__", repr(seat)))


def _only(yours: Sequence[str]) -> str:
    if len(yours) != 1:
        raise ValueError(f"You play {len(yours)} seats, so name each by its faction's id: {list(yours)}.")
    return yours[0]


def _scenario_for(given: Scenario | Path | str | None, seed: int, factions: int) -> Scenario | None:
    if given is None or isinstance(given, Scenario):
        return given
    if str(given).casefold() in SHIPPED or not Path(given).suffix:
        return shipped_scenario(str(given), seed, factions)
    scenario = with_seats(read_scenario(Path(given).read_bytes()), factions, seed)
    require_sound(scenario)
    return scenario


def _rules_for(given: Ruleset | Path | str | None, scenario: Scenario | None) -> Ruleset:
    if isinstance(given, Ruleset):
        return given
    base = scenario_rules(scenario) if scenario else standard_ruleset()
    if given is None:
        return base
    rules = house_rules(Path(given).read_bytes(), Path(given).name, base)
    if scenario:
        require_sound(scenario, rules)
    return rules
