"""One whole game between computer players, with no database."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.bots import player_for
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.autoplay.chronicle import COUNTS, MONTHS_PER_SAMPLE, Career, Chronicle
from newdawn.autoplay.players import STAND_INS, Player
from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.core.storage import digest
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.month.month import Outcome
from newdawn.engine.plot.month import play_month
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.score import score_parts
from newdawn.engine.world import World
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import MAX_MONTHS, Characters, Setup
from newdawn.research.rules.catalogue import Catalogue


class Standing(Struct):
    name: str
    strategy: str
    score: int
    support: int
    wealth: int
    citizens: int
    career: Career
    fallen: bool = False
    score_parts: dict[str, int] = {}


class GameResult(Struct):
    seed: int
    digest: str
    winner: str
    counts: dict[str, int]
    factions: list[Standing]
    built: dict[str, int]
    used: list[str]
    claimed: list[int] = []
    """The percent of all land that the players hold after each month."""

    @property
    def best(self) -> Standing:
        return next(standing for standing in self.factions if standing.name == self.winner)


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


def play_game(
    rules: Ruleset,
    seed: int,
    months: int,
    strategies: Sequence[str],
    characters: Characters = "none",
    watch: Callable[[Outcome], None] | None = None,
    scenario: Scenario | None = None,
    difficulty: Difficulty = DEFAULT_DIFFICULTY,
    custom: Mapping[str, Player] | None = None,
) -> GameResult:
    """Plays a game with one strategy for each seat. The seed fixes the dice, and any generated map.

    `custom` adds strategies, by name.
    """
    world = opening_world(rules, seed, months, len(strategies), characters, scenario)
    majors = [rival.id for rival in in_order(world.factions) if rival.role == "major"]
    seats = dict(zip(majors, strategies, strict=True))
    players = {key: (custom or {}).get(name) or player_for(name, difficulty) for key, name in seats.items()}
    chronicle = Chronicle(world, list(seats), rules)
    reports: dict[str, Report] = {}
    for played in range(months):
        # In key order, as the server reads a world from storage.
        world, orders = clone(world), {}
        for key, rival in world.factions.items():
            if rival.fallen and key not in seats:
                continue
            briefing = brief(world, key, rules, reports.get(key))
            player = players.get(key) or player_for(STAND_INS[rival.role])
            orders[key] = player(briefing, known_rules(rules, briefing.nation))
            if key in seats and played % MONTHS_PER_SAMPLE == 0:
                chronicle.sample(briefing)
        chronicle.note_projects(world)
        dice = Dice.throwaway(f"{seed}/{world.month}")
        outcome = play_month(world, orders, rules, dice, broken_moves_in(world, rules))
        chronicle.note(orders, outcome)
        if watch:
            watch(outcome)
        world, reports = outcome.world, outcome.reports
    standings = [
        _standing(brief(world, key, rules, None), strategy, chronicle, rules)
        for key, strategy in seats.items()
    ]
    return GameResult(
        seed=seed,
        digest=digest(world),
        winner=max(standings, key=lambda standing: standing.score).name,
        counts={name: chronicle.counts[name] for name in COUNTS},
        factions=standings,
        built=dict(chronicle.built),
        used=sorted(chronicle.used),
        claimed=chronicle.claimed,
    )


def _standing(briefing: Briefing, strategy: str, chronicle: Chronicle, rules: Ruleset) -> Standing:
    nation = briefing.nation
    chronicle.sample(briefing)
    wealth, career = nation.economy.stocks.get(WEALTH, 0), chronicle.careers[nation.id]
    return Standing(
        nation.name,
        strategy,
        briefing.outlook.score.value,
        nation.support,
        wealth,
        nation.citizens,
        career,
        briefing.factions[nation.id].fallen,
        score_parts(nation, Catalogue(nation.research, rules), rules),
    )
