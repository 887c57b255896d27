"""Posts for tests. Those that a route needs return the arguments of its path."""

from newdawn.hosting.player import messages, pictures, proclamations
from newdawn.hosting.player.own_actions import actions_of
from tests.hosted import seat, send
from tests.writing.pictures import png


def a_picture(game):
    return {"picture": pictures.store_picture(game, seat(game), png()).key}


def a_proclamation(game):
    proclamations.proclaim(seat(game), proclamations.Proclamation(title="Hear", text="Peace"))
    return {"proclamation": proclamations.latest(game, 1)[0].key}


def an_action(game):
    send(game, 'action "Send envoys."')
    return {"faction": "f1", "action": actions_of(game.current_turn(), seat(game))[0].key}


def mail_to_the_gm(game, text="A word?"):
    return {"conversation": messages.start(seat(game), messages.Opening(to=("gm",), text=text))}


def uploaded(api, colour="red", query=""):
    """Uploads a picture, and returns its key and the Markdown that shows it."""
    answer = api.post(f"pictures/{query}", png(colour), content_type="image/png").json()
    return answer["key"], f"![A picture]({answer['address']})"
