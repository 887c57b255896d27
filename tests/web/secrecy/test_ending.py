"""A game that is over keeps its secrets until it is unsealed."""

import random

import pytest
from django.core.cache import cache
from django.db import transaction

from newdawn.engine.gm.edits import AddFlaw
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.games import ids
from newdawn.hosting.gm import endings
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.store.indexing import index_game
from tests.hosted import a_flaw, gm, make_game, play, seat
from tests.letters import Clock
from tests.web.secrecy.doors import Answer, signed_in

PAGES = ("", "standings/", "ending/", "ending/?at=1", "ending/?at=2")
ROUTES = ("ending/", "turns/current/scores/", "turns/current/debrief/")
SECRETS = [
    AddFlaw(**a_flaw("f1")),
    AddFlaw(**a_flaw("f2")),
    ChangeStocks(faction="f2", goods={"wealth": 9000}),
]


def doors_that_differ(monkeypatch, *, unsealed=False):
    """Plays one game to its end twice, once with secrets, and returns where the first faction can tell."""
    Clock(monkeypatch)
    chance = random.Random(0)
    monkeypatch.setattr(
        ids, "get_random_string", lambda size, letters: "".join(chance.choices(letters, k=size))
    )
    game, answers = make_game(), []
    client = signed_in(seat(game).user)
    addresses = {each: f"/games/{game.pk}/play/f1/{each}" for each in PAGES}
    addresses |= {f"api/{each}": f"/api/v1/games/{game.pk}/{each}" for each in ROUTES}
    for secrets in (SECRETS, []):
        with transaction.atomic():
            if secrets:
                edit_world(game.current_turn(), secrets, "A reason", gm(game))
            for month in range(2):
                chance.seed(month)
                game.current_turn().streams.update(seed=bytes(32))
                play(game)
            index_game(game)
            last = endings.end_game(game.current_turn(), "Enough.", by=gm(game))
            if unsealed:
                endings.unseal(last, by=gm(game))
            answers.append({door: Answer.of(client.get(each)) for door, each in addresses.items()})
            transaction.set_rollback(True)
        cache.clear()
    assert {each.status for each in answers[0].values()} == {200}
    return {door for door in addresses if answers[0][door] != answers[1][door]}


@pytest.mark.django_db
def test_a_sealed_ending_gives_the_same_bytes_whatever_the_secrets(monkeypatch):
    assert doors_that_differ(monkeypatch) == set()


@pytest.mark.django_db
def test_unsealing_opens_the_ending_and_no_other_door(monkeypatch):
    opened = doors_that_differ(monkeypatch, unsealed=True)
    assert opened == {"ending/", "ending/?at=1", "ending/?at=2", "api/ending/"}
