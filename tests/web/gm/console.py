"""A game with something on every page of the console, and the addresses of those pages."""

from django.urls import reverse
from django.utils.http import urlencode

from newdawn.engine.gm.edits import AddFlaw
from newdawn.engine.plot.items import Item
from newdawn.games.models import Game
from newdawn.hosting.gm import review
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand
from newdawn.hosting.gm.secrets import secret_log
from newdawn.hosting.player import disputes
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.setup import new_game
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.plots import save_item
from newdawn.hosting.turns.lifecycle import release_turn
from newdawn.web.gm.setup.steps import SOURCES, STEPS
from newdawn.web.gm.urls import urlpatterns
from tests.hosted import a_flaw, gm, make_game, make_user, make_war, play, seat, send, work
from tests.plots import dilemma
from tests.writing.posts import mail_to_the_gm

# Downloads, and the lobby's pages, which a started game no longer has.
NOT_PAGES = {"archive", "ruleset", "template", "setup", "sheets", "step"}
LOBBY_PAGES = ["setup/", "scenario/", *(f"setup/{page}/" for page in (STEPS | SOURCES) if page != "factions")]


def busy_game(words="Send envoys."):
    """Its first month is published and disputed, and its second is held."""
    game = make_game(world=make_war(), review=True, admission="application")
    by = gm(game)
    seating.name_referee(game, make_user("referee"), by=by)
    seating.add_spectator(game, make_user("spectator"), by=by)
    send(game, f'action "{words}"')
    mail_to_the_gm(game, words)
    first = release_turn(play(game))
    work()
    disputes.raise_dispute(first, seat(game), words)
    seating.vacate(seat(game, "f3"), by=by)
    joining.join(game, make_user(), message=words)
    joining.invite(game, by=by)
    edit_world(game.current_turn(), AddFlaw(**a_flaw()), words, by)
    save_item(game, Item.model_validate(dilemma(words, when={"turn": 9})), by=by)
    roll_by_hand(game.current_turn(), Throw(dice="3d6", purpose=words), by=by)
    review.narrate(game.current_turn(), None, words, by=by)
    send(game, "mobilise industry 3")
    play(game)
    game.refresh_from_db()
    return game


def lobby(factions=2, user=None):
    return new_game.open_game(Game(name="Lobby"), user or make_user("gm"), Choices(factions=factions, seed=1))


def addresses(game):
    """By name, every route of the console, for a busy game. A new route is here without being listed."""
    first = game.turns.first()
    roll = secret_log(first).rolls[0]
    known = {"item": "P1", "faction": "f1", "key": "A1", "number": first.disputes.get().pk, "step": "map"}
    known |= {
        "conversation": game.conversations.get(title="").pk,
        "action": seat(game).saved_actions.first().key,
    }
    queries = {
        "roll": {"turn": first.pk, "stream": roll.stream, "key": roll.key},
        "rolls": {"turn": "all"},
        "battles": {"month": 1},
        "general": {"path": "nations/f1/economy"},
    }
    found = {}
    for route in urlpatterns:
        path = {name: known.get(name, "L1") for name in route.pattern.converters}
        query = f"?{urlencode(queries[route.name])}" if route.name in queries else ""
        found[route.name] = reverse(f"gm:{route.name}", kwargs={"game": game.pk, **path}) + query
    return found
