"""A game's public page, and every address that leads to it."""

from django.test import Client
from django.urls import reverse

from newdawn.hosting.gazette.public_page import PublicPageSettings, change_settings
from newdawn.web.api import urls as api_urls
from newdawn.web.gazette import urls as watch_urls
from tests.hosted import gm
from tests.site import Site

EVERYTHING = {"map": "borders", "standings": "figures"}


def make_public(game, **settings):
    change_settings(game, PublicPageSettings(enabled=True, **settings), by=gm(game))


def visitor(game):
    return Site(None, f"/watch/{game.pk}/")


def public_addresses(game_id, months=(1,)):
    """They are taken from the URLconfs, so a new public route is tested without being listed."""
    routes = [("watch", each) for each in watch_urls.urlpatterns] + [("api", each) for each in api_urls.watch]
    found = [f"/watch/{game_id}/?edition={month}" for month in months]
    for app, route in routes:
        for month in months:
            known = {"faction": "f1", "month": month}
            path = {name: known[name] for name in route.pattern.converters}
            found.append(reverse(f"{app}:{route.name}", kwargs={"game": game_id, **path}))
    return list(dict.fromkeys(found))


def all_that_is_public(game, months=(1,)):
    """The status and the bytes at every public address, less the game's id."""
    client = Client()
    return {
        address.replace(game.pk, ""): (answer.status_code, answer.content.decode().replace(game.pk, ""))
        for address in public_addresses(game.pk, months)
        for answer in [client.get(address)]
    }
