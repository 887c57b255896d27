"""How the game should play, line by line, and how it does."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from newdawn.autoplay.lab.design_search import designs
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.habit_search import habits
from newdawn.autoplay.lab.summary import percent, standings_of, wins_by
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult

Games = Sequence[GameResult]


def _within(month: int | None, last: int) -> bool:
    return month is not None and month <= last


def _outscores(games: Games, one: str, other: str) -> float:
    """Over every pair of them that shared a game."""
    return percent(
        ours.score > theirs.score
        for game in games
        for ours in standings_of([game], one)
        for theirs in standings_of([game], other)
    )


def neglect(experiment: Experiment) -> Iterator[Finding]:
    idlers = standings_of(experiment.play(["idle"], months=24), "idle")
    sound = (not each.career.hungry and each.wealth >= 0 and each.support > 30 for each in idlers)
    yield Finding("Idle factions that are fed, solvent and above 30 support at month 24", percent(sound), 100)


def mobilisation(experiment: Experiment) -> Iterator[Finding]:
    zealots = standings_of(experiment.play(["zealot"], months=18), "zealot")
    ruined = (_within(each.career.first_ruin, 18) for each in zealots)
    yield Finding(
        "Fully mobilised factions under 20 support or out of credit by month 18", percent(ruined), 100
    )


def strategies(experiment: Experiment) -> Iterator[Finding]:
    games = experiment.play(STRATEGIES)
    careers = [standing.career for game in games for standing in game.factions]
    armed = (_within(each.career.first_batch, 3) for each in standings_of(games, "conqueror"))
    yield Finding("Conquerors with a first new batch by month 3", percent(armed), 100)
    met = (_within(career.first_contact, 8) for career in careers)
    yield Finding("Factions that have met a neighbour by month 8", percent(met), 95)
    fought = [any(_within(each.career.first_battle, 24) for each in game.factions) for game in games]
    yield Finding.of_share("Games with a battle between players by month 24", fought, 51)
    if studies := [each.career.samples for each in standings_of(games, "scientist")]:
        # The first sample is from before the levels that were bought at the faction's creation.
        gained = fmean(samples[-1].tech_levels - samples[1].tech_levels for samples in studies)
        yearly = gained * 12 / experiment.plan.months
        yield Finding("Levels that a scientist gains a year", yearly, 2, 5, unit="")
    for name in STRATEGIES:
        yield Finding.of_share(
            f"Games won by a {name}", [game.best.strategy == name for game in games], 10, 40
        )
    best_start = max(wins_by(games, lambda standing: standing.career.start).values())
    yield Finding("Games won from the best start", best_start, most=experiment.times_fair(1.5))


def chance(experiment: Experiment) -> Iterator[Finding]:
    games = experiment.play([*STRATEGIES, "random"])
    for name in STRATEGIES:
        yield Finding(f"A {name} outscores a random player", _outscores(games, name, "random"), 90)


def gambles(experiment: Experiment) -> Iterator[Finding]:
    """Measures what risky habits gain or cost.

    Each variant differs from a strategy in one, and plays beside it.
    """
    games = experiment.play(["scientist", "builder", "hasty", "bulky", "cautious", "debtor"])
    careers = [each.career for each in standings_of(games, "scientist")]
    flawed = 100 * sum(each.flawed_leaps for each in careers) / max(1, sum(each.leaps for each in careers))
    yield Finding("Leaps of two to four rolls that are flawed", flawed, 30, 70)
    for measure, one, other, least in (
        ("A scientist who leaps outscores a cautious one", "scientist", "cautious", 35),
        ("A scientist who always rushes outscores one who never does", "hasty", "scientist", 35),
        ("A builder who takes all the Large allowed outscores one who takes none", "bulky", "builder", None),
        ("A builder who lives in debt outscores one who saves", "debtor", "builder", None),
    ):
        yield Finding(measure, _outscores(games, one, other), least, 65)


def levels(experiment: Experiment) -> Iterator[Finding]:
    """Seats one player among those of the level below. Each main strategy has a quarter of the games."""
    plan = experiment.plan
    for higher, lower in (("hard", "normal"), ("normal", "easy")):
        wins, seed = [], plan.seed
        for number, name in enumerate(STRATEGIES):
            if count := len(range(number, plan.games, len(STRATEGIES))):
                games = experiment.play(
                    [f"{name}@{higher}", *experiment.field(lower)], seed=seed, games=count
                )
                wins += [game.best.strategy == f"{name}@{higher}" for game in games]
                seed += count
        measure = f"Games won by one {higher} player among {lower} ones"
        yield Finding.of_share(measure, wins, experiment.times_fair(2.4))


TRIALS: dict[str, Callable[[Experiment], Iterator[Finding]]] = {
    trial.__name__: trial
    for trial in (neglect, mobilisation, strategies, chance, gambles, levels, designs, habits)
}
