"""One whole game between computer players, with no database."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.bots import player_for
from newdawn.autoplay.chronicle import COUNTS, MONTHS_PER_SAMPLE, Career, Chronicle
from newdawn.autoplay.environment import Environment
from newdawn.autoplay.players import Player
from newdawn.core.goods import WEALTH
from newdawn.core.storage import digest
from newdawn.engine.briefing.briefing import Briefing, brief
from newdawn.engine.month.month import Outcome
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.score import score_parts
from newdawn.engine.worldgen.setup import Characters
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
    players = [(custom or {}).get(name) or player_for(name, difficulty) for name in strategies]
    empty = ["idle"] * len(players)
    game = Environment(empty, months=months, characters=characters, ruleset=rules, scenario=scenario)
    game.reset(seed)
    game.players = dict(zip(game.players, players, strict=True))
    seats = dict(zip(game.players, strategies, strict=True))
    chronicle = Chronicle(game.world, list(seats), rules)
    for played in range(months):
        chronicle.note_projects(game.world)
        briefings, orders, outcome = game.play({})
        if played % MONTHS_PER_SAMPLE == 0:
            for key in seats:
                chronicle.sample(briefings[key])
        chronicle.note(orders, outcome)
        if watch:
            watch(outcome)
    world = game.world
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
