"""The short form of the soak, which raises if a month fails or breaks an invariant."""

from collections import Counter

import pytest

from newdawn.engine.gm.edits import EDITS
from newdawn.leaders.rules.systems.registry import SYSTEMS
from tests.autoplay.random_gm import random_edit
from tests.autoplay.soak import Soak


@pytest.fixture(scope="module")
def counts():
    return sum((Soak(seed).play(9) for seed in range(5, 9)), Counter())


@pytest.mark.parametrize(
    "what",
    [
        *(f"two on one {thing}" for thing in ("batch", "design", "metacap", "leader")),
        "two factions on one deal",
        "two factions on one hex",
        "on a batch made that month",
        "on a job made that month",
        "on a thing lost or finished that month",
        "given to a batch sold that month",
        "edits accepted",
        "battles",
        *(f"months: {system}" for system in SYSTEMS),
    ],
)
def test_the_soak_holds_and_has_what_it_is_for(counts, what):
    assert counts[what] >= 5


def test_the_random_gm_tries_every_kind_of_edit():
    game = Soak(5)
    game.play(6)
    # Only a Broken batch can be directed.
    for nation in game.world.nations.values():
        for batch in nation.forces.batches.values():
            batch.morale = 0
    edits = (random_edit(game.world, game.rules, game.rng) for _ in range(600))
    assert {edit.type for edit in edits if edit} == EDITS.keys()
