"""How the game should play, line by line, and how it does."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from newdawn.autoplay.chronicle import EARLY_MONTH, Career
from newdawn.autoplay.lab.denials import DENIALS
from newdawn.autoplay.lab.design_search import designs
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.habit_search import habits
from newdawn.autoplay.lab.intervals import Estimate, mean
from newdawn.autoplay.lab.runner import Change
from newdawn.autoplay.lab.summary import percent, standings_of, wins_by
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult
from newdawn.research.rules.history import FoundBy
from newdawn.research.rules.schema import MAX_TECH_LEVEL

Games = Sequence[GameResult]

_THE_HARD_WAY: tuple[FoundBy, ...] = ("accident", "battle", "strike", "blast", "overrun")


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
    games = experiment.main_games
    for name in STRATEGIES:
        yield Finding.of_share(
            f"Games won by a {name}", [game.best.strategy == name for game in games], 10, 40
        )
    best_start = max(wins_by(games, lambda standing: standing.career.start).values())
    yield Finding("Games won from the best start", best_start, most=experiment.times_fair(1.5))


def score(experiment: Experiment) -> Iterator[Finding]:
    games = experiment.main_games
    parts = Counter[str]()
    for game in games:
        parts.update(game.best.score_parts)
    [(largest, points)] = parts.most_common(1)
    measure = f"The largest part of the average winner's score ({largest})"
    yield Finding(measure, 100 * points / max(1, parts.total()), most=40)
    everyone = [each for game in games for each in game.factions]
    fallen = max((each.score for each in everyone if each.fallen), default=0)
    yield Finding("The best score of a fallen faction", fallen, most=0, unit="")
    tree = len(experiment.rules.technology) * MAX_TECH_LEVEL
    left = tree - max(each.career.samples[-1].tech_levels for each in everyone)
    yield Finding("Levels of technology that the most advanced faction lacks", left, 1, unit="")
    if studies := [each.career.samples for each in standings_of(games, "scientist")]:
        # The first sample is from before the levels that were bought at the faction's creation.
        gained = fmean(samples[-1].tech_levels - samples[1].tech_levels for samples in studies)
        yearly = gained * 12 / experiment.plan.months
        yield Finding("Levels that a scientist gains a year", yearly, 2, 6, unit="")


def chance(experiment: Experiment) -> Iterator[Finding]:
    games = experiment.play([*STRATEGIES, "random"])
    for name in STRATEGIES:
        yield Finding(f"A {name} outscores a random player", _outscores(games, name, "random"), 90)


def _losses(experiment: Experiment, who: str, least: int, **habits: object) -> Finding:
    lost = [changed < usual for usual, changed in experiment.paired_scores(Change(habits))]
    return Finding.of_share(f"Games in which a player scores less if it {who}", lost, least)


def gambles(experiment: Experiment) -> Iterator[Finding]:
    careers = [each.career for game in experiment.main_games for each in game.factions]
    yield Finding(
        "Hidden flaws that a faction gets in a game", fmean(each.flaws for each in careers), 1.5, unit=""
    )
    found = sum((Counter(each.flaws_found_by) for each in careers), Counter[str]())
    hard_way = 100 * sum(found[each] for each in _THE_HARD_WAY) / max(1, found.total())
    yield Finding("Found flaws that showed in battle or by accident", hard_way, 100 / 3)
    flawed = 100 * sum(each.flawed_leaps for each in careers) / max(1, sum(each.leaps for each in careers))
    yield Finding("Leaps of two to four rolls that are flawed", flawed, 30, 70)
    yield _losses(experiment, "never risks a flaw", 60, risks="none")
    yield _losses(experiment, "takes every risk", 60, risks="all")


def arms_race(experiment: Experiment) -> Iterator[Finding]:
    yield _losses(experiment, "keeps its designs of month 12", 70, frozen_after=12)


def pace(experiment: Experiment) -> Iterator[Finding]:
    """Measures whether the beginning, the middle and the end of a game each have something to do."""
    games = experiment.main_games
    met = (_within(each.career.first_contact, 8) for game in games for each in game.factions)
    yield Finding("Factions that have met a neighbour by month 8", percent(met), 95)
    yield Finding("Land that is claimed by month 12", fmean(game.claimed[11] for game in games), most=75)

    def in_most(measure: str, happened: Callable[[Career], bool]) -> Finding:
        return Finding.of_share(
            measure, [any(happened(each.career) for each in game.factions) for game in games], 51
        )

    yield in_most(
        "Games with a battle between players by month 24", lambda each: _within(each.first_battle, 24)
    )
    yield in_most(
        "Games in which scavengers take land from month 36 on", lambda each: (each.last_raided or 0) >= 36
    )
    yield in_most(
        f"Games in which something built after month 40 was out of reach in month {EARLY_MONTH}",
        lambda each: (each.last_novelty or 0) > 40,
    )
    popular = 100 * fmean(game.best.career.popular_months for game in games) / experiment.plan.months
    yield Finding("Months that winners spend above 90 Domestic Support", popular, most=25)


def uses(experiment: Experiment) -> Iterator[Finding]:
    """Measures the score that each part of the game is worth. All of its interval should be above 0."""
    for name in DENIALS:
        losses = [usual - changed for usual, changed in experiment.paired_scores(Change(denied=name))]
        loss = mean(losses) if len(losses) > 1 else Estimate(losses[0], losses[0], losses[0])
        least = loss.value - loss.low + 1
        yield Finding(f"Score that is lost without {name}", loss.value, least, unit="", interval=loss[1:])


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
    for trial in (
        neglect,
        mobilisation,
        strategies,
        score,
        pace,
        gambles,
        arms_race,
        uses,
        chance,
        levels,
        designs,
        habits,
    )
}
