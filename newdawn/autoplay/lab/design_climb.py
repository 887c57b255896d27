"""Searching for a design by changing a few choices of the best one so far."""

from collections.abc import Callable, Sequence

import optuna

from newdawn.autoplay.lab.design_space import CHIEF_CHOICES, DesignSpace, Prototype
from newdawn.core.seeded_random import SeededRandom

optuna.logging.set_verbosity(optuna.logging.WARNING)

# The share of the tries that are drawn afresh, before the climb begins.
_FRESH = 0.25
_PARENTS = 3
_CHANGES = (1, 2, 3)


def climb(
    space: DesignSpace,
    worth: Callable[[Prototype], float],
    known: Sequence[Prototype],
    tries: int,
    seed: int,
    armed_like: Prototype | None = None,
) -> list[Prototype]:
    """Returns the designs that were tried, the best first. It may start from any of those `known`.

    Those that are drawn afresh have the caps of the weapon of `armed_like`, if that is given.

    A design has some fifty choices. A sampler that models them all spends longer thinking than the battles
    take, and finds less.
    """
    rng, study = (
        SeededRandom(seed),
        optuna.create_study(sampler=optuna.samplers.RandomSampler(seed=seed % 2**32)),
    )
    tried = {each.orders: (worth(each), each) for each in known if each.choices}

    def ranked() -> list[Prototype]:
        return [design for _, design in sorted(tried.values(), key=lambda each: -each[0])]

    for number in range(tries):
        if tried and number >= tries * _FRESH:
            choices = dict(rng.choose(ranked()[:_PARENTS]).choices)
            chief = [name for name in choices if name.startswith(CHIEF_CHOICES)]
            changed = {
                name
                for names in (chief, list(choices))
                for name in rng.shuffled(names)[: rng.choose(_CHANGES)]
            }
            study.enqueue_trial({name: value for name, value in choices.items() if name not in changed})
        elif armed_like:
            study.enqueue_trial(
                {name: value for name, value in armed_like.choices if name.startswith("weapon ")}
            )
        design = space.suggest(study.ask())
        if design and design.orders not in tried:
            tried[design.orders] = worth(design), design
    return ranked()
