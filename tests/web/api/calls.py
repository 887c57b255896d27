"""A sound call to each route that there is."""

import json
import re

from django.db import transaction
from django.test import Client
from django.urls import URLResolver

from newdawn.games.models import Token
from newdawn.web.api import urls
from tests.hosted import Api
from tests.web.api import gazette_routes, gm_routes, routes

ROUTES = routes.ROUTES | gm_routes.ROUTES | gazette_routes.ROUTES
NEED_NO_TOKEN = {"schema", "docs", *(each.name for each in urls.watch)}


def walk(patterns, prefix="/api/v1/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from walk(each.url_patterns, prefix + str(each.pattern))
        elif each.callback is not urls.errors.no_route and each.name not in NEED_NO_TOKEN:
            for method in each.callback.view_class().allowed_methods:
                if method not in ("HEAD", "OPTIONS"):
                    yield (method, each.name), re.sub(r"<\w+:(\w+)>", r"{\1}", prefix + str(each.pattern))


PATHS = dict(walk(urls.urlpatterns))


def bearing(user, **narrowing):
    return Client(headers={"Authorization": f"Bearer {Token.objects.issue(user, **narrowing)}"})


class Account(Api):
    """The routes that are under no game."""

    def __init__(self, user):
        self.root, self.client = "/api/v1/", bearing(user)

    def delete(self, route):
        return self.client.delete(self.root + route)


def call(client, game, key, **given):
    """What it changes is undone, so that each route finds the game as it was."""
    route = ROUTES[key]
    with transaction.atomic():
        further = route.arrange(game) if route.arrange else {}
        path = PATHS[key].format(**{"game": game.pk, "turn": game.current_turn().pk} | further | given)
        body = "" if route.body is None else json.dumps(route.body)
        response = client.generic(key[0], f"{path}?faction=f1{route.query}", body, "application/json")
        transaction.set_rollback(True)
    return response
