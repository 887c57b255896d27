import hashlib

import pytest

from newdawn.core.dice import BATTLES, SEALED
from newdawn.core.dice_record import faults_in
from newdawn.engine.month.month import resolve
from newdawn.hosting.turns.seeds import dice_record
from newdawn.hosting.worker import resolution
from tests.hosted import make_game, play, seat

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_roll_of_every_kind(monkeypatch):
    def roll_then_resolve(world, orders, rules, dice, broken_moves):
        for stream, key, *factions in [
            ("f1", "own", "f1"),
            ("f2", "rivals", "f2", "f1"),
            (BATTLES, "fought", "f1", "f2"),
            (BATTLES, "elsewhere", "f2", "f3"),
            (SEALED, "secret", "f1"),
        ]:
            dice.cup(stream, "test", *factions).below(key, "A test", 6)
        return resolve(world, orders, rules, dice, broken_moves)

    monkeypatch.setattr(resolution, "play_month", roll_then_resolve)


def keys(record):
    return {roll.key for stream in record.streams for roll in stream.rolls if roll.key.startswith("test/")}


def test_a_seat_gets_the_seeds_it_was_promised_and_only_its_own_rolls(game):
    promised = {
        stream.name: stream.commitment for stream in dice_record(game.current_turn(), seat(game)).streams
    }
    record = dice_record(play(game), seat(game))

    seeds = {stream.name: stream.seed for stream in record.streams}
    assert list(seeds) == ["f1", BATTLES, SEALED]
    assert seeds.pop(SEALED) is None
    for name, seed in seeds.items():
        assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == promised[name]
    assert keys(record) == {"test/own", "test/fought"}
    assert faults_in(record) == []


def test_not_even_the_gm_gets_the_sealed_seed(game):
    record = dice_record(play(game), None)
    assert [stream.name for stream in record.streams if stream.seed is None] == [SEALED]
    assert keys(record) == {"test/own", "test/rivals", "test/fought", "test/elsewhere"}


def test_nothing_is_revealed_before_publication():
    game = make_game(review=True)
    for turn in [game.current_turn(), play(game)]:
        for record in [dice_record(turn, seat(game)), dice_record(turn, None)]:
            assert {(stream.seed, len(stream.rolls)) for stream in record.streams} == {(None, 0)}


def test_no_seed_is_used_twice(game):
    play(game)
    seeds = list(game.turns.values_list("streams__seed", flat=True))
    assert len(set(seeds)) == len(seeds) == 2 * 5
