"""The 3d6 check: at or under the target."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product

THROWS = 6**3
# 17 and 18 always fail, so no higher target passes more often.
BEST_TARGET = 16


class Result(StrEnum):
    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"
    UNROLLED = "unrolled"


_PASSES = (Result.SUCCESS, Result.CRITICAL_SUCCESS)
_FAILURES = (Result.FAILURE, Result.CRITICAL_FAILURE)


@dataclass(frozen=True, slots=True)
class Check:
    """The result of a 3d6 check, and its margin.

    In a forecast a check neither passes nor fails, so nothing that depends on it happens.
    """

    result: Result
    margin: int = 0

    @property
    def passed(self) -> bool:
        return self.result in _PASSES

    @property
    def failed(self) -> bool:
        return self.result in _FAILURES

    def beats(self, other: "Check") -> bool:
        """Whether this check wins a contest with the other, by having the better margin."""
        return self.margin > other.margin


UNROLLED = Check(Result.UNROLLED)


def judge(target: int, roll: int) -> Check:
    margin = target - roll
    if roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16):
        return Check(Result.CRITICAL_SUCCESS, margin)
    if roll == 18 or (roll == 17 and target <= 15) or margin <= -10:
        return Check(Result.CRITICAL_FAILURE, margin)
    return Check(Result.SUCCESS if margin >= 0 and roll < 17 else Result.FAILURE, margin)


# A computer player asks this for every leap that it weighs.
@lru_cache(maxsize=64)
def passes(target: int) -> int:
    """How many of the 216 throws pass."""
    return sum(judge(target, sum(throw)).passed for throw in product(range(1, 7), repeat=3))
