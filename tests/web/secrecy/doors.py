"""Every address at which somebody could learn of a game. They come from the URLconf, so none is missed."""

import re
from typing import NamedTuple

from django.test import Client
from django.urls import URLResolver, get_resolver

from newdawn.hosting.player.exports import TABLES
from newdawn.web.rulebook.views import CHAPTERS
from newdawn.web.ui.order_reference import ENTRIES
from tests.hosted import FRONT, LONG_GUN, make_world
from tests.inventions import MAGNET
from tests.site import Page, htmx
from tests.web.api.calls import PATHS, ROUTES, bearing, call
from tests.web.api.routes import For
from tests.web.secrecy.games import battlefield

# Django's admin is for staff, and allauth's pages know nothing of games.
NOT_DOORS = ("admin/", "accounts/")
ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
# Django masks it afresh for each page.
CSRF_TOKEN = re.compile(rb'csrfmiddlewaretoken" value="\w+')
# Its answer is a new password.
RANDOM = ("POST", "seat_invitations")
# A refusal suggests the nearest word that it knows.
TYPO = MAGNET.replace("railgun", "railgum")
CHECKED = (
    f"{LONG_GUN}\nmobilise research 100",
    "fly",
    TYPO,
    "build 1 Tank\nspy f2\nvet L1",
    "answer Q2 Open",
)
WAR_GAME = {"attacker__design": "Tank", "attacker__units": 4}
WAR_GAME |= {"defender__design": "Militia", "defender__units": 9}


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @classmethod
    def of(cls, response):
        kept = ("ETag", "Location", "Content-Type", "Content-Disposition", "Last-Modified")
        headers = {name: response.get(name) for name in kept}
        return cls(response.status_code, headers, CSRF_TOKEN.sub(b"", response.getvalue()))


def routes(patterns=None, prefix="", namespace=""):
    """Yields each route's name and its path, with the arguments still in it."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if (path := prefix + str(each.pattern)).startswith(NOT_DOORS):
            continue
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, path, f"{each.namespace}:" if each.namespace else namespace)
        elif each.name:
            yield namespace + each.name, f"/{path}"


def arguments(game, keys):
    """What to put in a path, by the argument's name or by the route and that name. The first is f1's own."""
    return {
        **keys,
        "game": [game.pk],
        "turn": [game.current_turn().pk, game.turns.get(number=2).pk],
        "faction": ["f1", "f2"],
        "nation": ["f1", "f2"],
        "month": [1, 2, 3],
        "chapter": list(CHAPTERS),
        "verb": list(ENTRIES),
        "table": list(TABLES),
        "name": [*TABLES, "history"],
        "item": ["P1"],
        "leader": ["L1"],
        "subject": ["D1", "M1"],
        "proclamation": ["1-1"],
        "label": [battlefield()],
        "state": ["open", "review"],
        "kind": ["picture"],
        **{name: [1] for name in ("line", "number")},
        **{name: ["none"] for name in ("key", "code", "token", "username", "step", "scenario")},
        ("play:batch", "key"): ["B1"],
        ("play:leader", "key"): ["L1"],
        ("play:conversation", "key"): keys["conversation"],
        ("posts:picture", "key"): keys["picture"],
    }


def addresses(name, path, known):
    """Returns the route's first address, and the others, each of which differs from it in one thing."""
    names = ARGUMENT.findall(path)
    if missing := [each for each in names if each not in known and (name, each) not in known]:
        raise LookupError(f"Give `arguments` in {__file__} a value for {missing}, which {name} takes.")
    values = {each: known.get((name, each)) or known[each] for each in names}
    firsts, template = {each: values[each][0] for each in names}, ARGUMENT.sub(r"{\1}", path)
    needed = {"posts:library": "?faction=f1", "api:odds": f"?batch=B1&hex={battlefield()}"}
    first = template.format(**firsts) + needed.get(name, "")
    others = [template.format(**firsts | {each: value}) for each in names for value in values[each][1:]]
    return first, [*others, *(first + query for query in queries(name))]


def queries(name):
    """A seat's pages look back with `?month=`, and the gazette has back numbers."""
    if name.endswith("gazette"):
        return ["?edition=1", "?edition=3"]
    if name in ("play:odds", "play:order_several"):
        return [f"?verb=stance&batch=B1&hex={FRONT}"]
    return ["?month=2"] if name.startswith("play:") else []


def signed_in(user):
    """The pages read the session, and the API reads the token."""
    client = bearing(user) if user else Client()
    if user:
        client.force_login(user)
    client.user = user
    return client


def opened(client, known, doors, *, only_first=False):
    """Returns the answer to a GET at each address of these routes, by the route's name and the address.

    A reader who is refused a route's first address, which is the most open one, is not asked the others.
    """
    answers = {}
    for name, path in doors.items():
        first, others = addresses(name, path, known)
        answers[name, first] = Answer.of(client.get(first))
        if answers[name, first].status in (200, 204) and not only_first:
            answers |= {(name, each): Answer.of(client.get(each)) for each in others}
    return answers


def asked(client, game, keys, seed_ids):
    """Returns what f1 is answered by the forms, the scripts' requests and every write of the API."""
    play, api = f"/games/{game.pk}/play/f1/", f"/api/v1/games/{game.pk}/"
    editor, war_game = (Page(client, client.get(play + each)) for each in ("orders/text/", "forces/wargame/"))
    pages = {text: editor.press("Check only", text=text) for text in CHECKED}
    pages["war game"] = war_game.press("Fight it out", **WAR_GAME)
    board = Page(client, client.get(play + "designer/designs/?from=Tank"))
    pages["design trials"] = board.press("Try it against them")
    survey = f"map/?batch=B1&hex={make_world().nations['f2'].capital}"
    railgum = {"type": "projectile", "caps": {"railgum": 1}}
    responses = {
        **{
            each: client.get(play + each)
            for each in ("designer/?from=Long Gun", "designer/designs/?from=Tank")
        },
        **{text: client.post(f"{api}turns/current/check/", text, "text/plain") for text in CHECKED},
        "survey": client.get(play + survey, headers=htmx("survey")),
        "railgum": client.post(f"{api}metacaps/evaluate/", railgum, "application/json"),
    }
    assert {page.status for page in pages.values()} <= {200, 400}
    for key, route in ROUTES.items():
        if key[0] != "GET" and key != RANDOM and route.audience not in (For.ACCOUNT, For.GM):
            seed_ids(str(key))
            responses[" ".join(key)] = call(client, game, key)
            if guess := {name: each[-1] for name, each in keys.items() if f"{{{name}}}" in PATHS[key]}:
                responses[f"{' '.join(key)}, a secret's"] = call(client, game, key, **guess)
    forms = {
        key: Answer(page.status, {}, CSRF_TOKEN.sub(b"", page.source.encode())) for key, page in pages.items()
    }
    return {("form", key): each for key, each in forms.items()} | {
        ("call", key): Answer.of(each) for key, each in responses.items()
    }
