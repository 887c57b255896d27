"""Searching for the best candidate, with Optuna."""

from collections.abc import Callable
from typing import TypeVar

import optuna
from optuna.trial import BaseTrial

CandidateT = TypeVar("CandidateT")

optuna.logging.set_verbosity(optuna.logging.WARNING)


def search(
    make: Callable[[BaseTrial], CandidateT | None],
    worth: Callable[[CandidateT], float],
    tries: int,
    seed: int,
) -> list[CandidateT]:
    """Returns the candidates that were tried, the best first. `make` gives None for one that is illegal."""
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    tried: list[tuple[float, CandidateT]] = []
    for _ in range(tries):
        trial = study.ask()
        if (candidate := make(trial)) is None:
            study.tell(trial, state=optuna.trial.TrialState.PRUNED)
        else:
            tried.append((worth(candidate), candidate))
            study.tell(trial, tried[-1][0])
    return [candidate for _, candidate in sorted(tried, key=lambda each: -each[0])]
