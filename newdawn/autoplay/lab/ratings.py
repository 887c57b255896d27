"""Ratings of strategies and bots, from the places in which they finished."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from openskill.models import BradleyTerryFull

from newdawn.autoplay.lab.summary import standings_of
from newdawn.autoplay.simulation import GameResult


class Rating(Struct, frozen=True):
    strategy: str
    rating: float
    """Each starts at 25. A lead of 6.5 finishes ahead in about three games of four."""
    uncertainty: float
    """One standard deviation of the rating."""
    games: int
    wins: int
    mean_score: float


def rate(games: Sequence[GameResult], strategies: Sequence[str]) -> list[Rating]:
    """Rates the strategies, the best first. One with several seats in a game has their mean score."""
    # A program's skill does not drift between games, which is what tau allows for.
    model = BradleyTerryFull(tau=0)
    skills = {name: model.rating() for name in strategies}
    for game in games:
        names = sorted({each.strategy for each in game.factions})
        if len(names) > 1:
            scores = [_mean_score([game], name) for name in names]
            ranks: list[float] = [sum(other > score for other in scores) for score in scores]
            rated = model.rate([[skills[name]] for name in names], ranks=ranks)
            skills.update((name, skill) for name, [skill] in zip(names, rated, strict=True))
    ratings = [
        Rating(
            name,
            round(skill.mu, 2),
            round(skill.sigma, 2),
            games=sum(bool(standings_of([game], name)) for game in games),
            wins=sum(game.best.strategy == name for game in games),
            mean_score=round(_mean_score(games, name), 1),
        )
        for name, skill in skills.items()
    ]
    return sorted(ratings, key=lambda each: (not each.games, -each.rating))


def _mean_score(games: Sequence[GameResult], strategy: str) -> float:
    return fmean([each.score for each in standings_of(games, strategy)] or [0])
