"""Looking for habits and a point buy that beat the main strategies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from msgspec import structs
from optuna.trial import BaseTrial

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.environment import opening_world
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.habit_space import Habits, HabitSpace
from newdawn.autoplay.lab.intervals import mean, share
from newdawn.autoplay.lab.optimiser import search
from newdawn.autoplay.lab.summary import standings_of
from newdawn.autoplay.players import STRATEGIES, TEMPERAMENTS, player_with
from newdawn.autoplay.simulation import GameResult
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.orders.parsing import write_text
from newdawn.engine.worldgen.point_buy import Found

GAMES_A_TRY = 4
TRIES_A_STAGE = 25
"""Each stage starts from the best player of the last, on new seeds, so that no luck is carried on."""

_CHALLENGER = "challenger"
_FINALISTS = 3


def habits(experiment: Experiment) -> Iterator[Finding]:
    plan = experiment.plan
    # The plan's own seeds are kept for the verdict.
    seed = plan.seed + plan.games
    spaces = {name: _space(experiment, name) for name in STRATEGIES}
    strategy = max(spaces, key=lambda name: _strength(experiment, seed, GAMES_A_TRY, spaces[name].base))
    space = start = spaces[strategy]
    for done in range(0, experiment.tries, TRIES_A_STAGE):
        seed += 2 * GAMES_A_TRY
        tries = min(TRIES_A_STAGE, experiment.tries - done)
        found = search(_no_repeats(space), partial(_strength, experiment, seed, GAMES_A_TRY), tries, seed)
        seed += GAMES_A_TRY
        final = partial(_strength, experiment, seed, 2 * GAMES_A_TRY)
        space = space._replace(base=max([space.base, *found[:_FINALISTS]], key=final))
    yield _verdict(experiment, strategy, start.base, space.base)


def _no_repeats(space: HabitSpace) -> Callable[[BaseTrial], Habits | None]:
    """Refuses a player that has been tried, since the search would otherwise replay its best one."""
    tried = [space.base]

    def suggest(trial: BaseTrial) -> Habits | None:
        if (player := space.suggest(trial)) in tried:
            return None
        tried.append(player)
        return player

    return suggest


def _verdict(experiment: Experiment, strategy: str, before: Habits, after: Habits) -> Finding:
    """Plays the player that was found and the one that it came from, on the same seeds and seats."""
    plan = experiment.plan
    games = _play(experiment, plan.seed, plan.games, after)
    finding = Finding.of_share(
        "Games won by the strongest player that was found", _wins(games), most=experiment.times_fair(2.4)
    )
    if after == before:
        notes = [f"It is the {strategy}, since no change did better."]
    else:
        changes = ", ".join(after.differences(before)) or "its own point buy"
        paired = _play(experiment, plan.seed, plan.games, before)
        notes = [
            f"It is a {strategy} with {changes}.",
            f"On the same seeds and seats, an ordinary one wins this percent: {share(_wins(paired))}.",
        ]
        if plan.games > 1:
            gains = [_score(ours) - _score(theirs) for ours, theirs in zip(games, paired, strict=True)]
            notes.append(f"The changes add this much score: {mean(gains)}.")
    founding = after.temperament.founding
    return structs.replace(finding, notes=tuple(notes), orders=(write_text([founding]),) if founding else ())


def _space(experiment: Experiment, strategy: str) -> HabitSpace:
    """Returns the players near a main strategy, whose own point buy is written out to be varied."""
    plan, rules = experiment.plan, experiment.rules
    temperament, skill = TEMPERAMENTS[strategy], SKILLS[plan.difficulty]
    scenario = plan.scenario(plan.seed) if plan.scenario else None
    world = opening_world(rules, plan.seed, plan.months, plan.factions, plan.characters, scenario)
    briefing = brief(
        world, next(key for key, each in world.factions.items() if each.role == "major"), rules, None
    )
    orders = player_with(temperament, skill)(briefing, known_rules(rules, briefing.nation))
    founding = next((each for each in orders if isinstance(each, Found)), None)
    return HabitSpace(
        Habits(replace(temperament, founding=founding), skill), rules, briefing.nation.research.levels
    )


def _play(experiment: Experiment, seed: int, games: int, player: Habits) -> list[GameResult]:
    seats = [_CHALLENGER, *experiment.field()]
    return experiment.play(seats, seed=seed, games=games, custom={_CHALLENGER: player})


def _strength(experiment: Experiment, seed: int, games: int, player: Habits) -> float:
    """Returns its mean share of all the score. In a few games that says much more than wins do."""
    played = _play(experiment, seed, games, player)
    return fmean(_score(game) / max(1, sum(max(0, each.score) for each in game.factions)) for game in played)


def _score(game: GameResult) -> int:
    return standings_of([game], _CHALLENGER)[0].score


def _wins(games: Sequence[GameResult]) -> list[bool]:
    return [game.best.strategy == _CHALLENGER for game in games]
