"""Sharing out what is too scarce to go round."""

from collections.abc import Callable, Mapping, Sequence

Tiebreak = Callable[[Sequence[str]], Sequence[str]]


def pro_rata(available: int, claims: Mapping[str, int], tiebreak: Tiebreak = sorted) -> dict[str, int]:
    """Largest remainder. `tiebreak` is asked only if equal remainders straddle the last unit."""
    wanted = sum(claims.values())
    if wanted <= available:
        return dict(claims)
    shares = {key: claim * available // wanted for key, claim in claims.items()}
    spare = available - sum(shares.values())
    by_remainder: dict[int, list[str]] = {}
    for key in sorted(claims):
        by_remainder.setdefault(claims[key] * available % wanted, []).append(key)
    for _, equals in sorted(by_remainder.items(), reverse=True):
        winners = tiebreak(equals)[:spare] if 0 < spare < len(equals) else equals[:spare]
        for key in winners:
            shares[key] += 1
        spare -= len(winners)
    return shares


def by_rank(available: int, claims: Mapping[str, int], ranks: Mapping[str, int]) -> dict[str, int]:
    """Rank 1 is served in full before rank 2 gets any. Equals share pro rata."""
    shares: dict[str, int] = {}
    for rank in sorted({ranks[key] for key in claims}):
        served = pro_rata(available, {key: claim for key, claim in claims.items() if ranks[key] == rank})
        available -= sum(served.values())
        shares |= served
    return shares
