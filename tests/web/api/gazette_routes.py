"""Who each of the gazette's routes is for. Those that need no token are tested in tests/web/gazette."""

from newdawn.hosting.models import GameChannel
from tests.hosted import play
from tests.web.api.routes import For, Route

WEBHOOK = "https://discord.com/api/webhooks/1/a"


def an_edition(game):
    if game.current_turn().number == 1:
        play(game)
    return {"month": 1}


def a_lead_story(game):
    game.lead_stories.create(month=1, title="Dawn", text="It begins.")
    return {"month": 1}


def a_channel(game):
    GameChannel.objects.create(game=game, webhook=WEBHOOK)
    return {}


ROUTES = {
    ("GET", "discord"): Route(For.GM),
    ("PUT", "discord"): Route(For.GM, {"webhook": WEBHOOK}),
    ("DELETE", "discord"): Route(For.GM, None, 204, a_channel),
    ("GET", "editions"): Route(For.ONLOOKER),
    ("GET", "edition"): Route(For.ONLOOKER, arrange=an_edition),
    ("GET", "lead_story"): Route(For.GM, arrange=a_lead_story),
    ("PUT", "lead_story"): Route(For.GM, {"title": "Dusk", "text": "It ends."}, 204, a_lead_story),
    ("DELETE", "lead_story"): Route(For.GM, None, 204, a_lead_story),
    ("GET", "public_page"): Route(For.ONLOOKER),
    ("PUT", "public_page"): Route(For.GM, {"enabled": True}),
}
