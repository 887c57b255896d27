"""What others write in private changes no byte of what a player is given."""

import re
from urllib.parse import urljoin

from newdawn.hosting.seats import seating
from tests.hosted import as_gm, as_player, gm, play, seat, send
from tests.site import player_site
from tests.writing.posts import uploaded

ROUTES = ("", "pictures/", "post-drafts/", "conversations/", "actions/", "gazette/", "notices/")
ROUTES += ("turns/current/briefing/", "inbox/")
PAGES = ("", "messages/", "gazette/", "diplomacy/actions/", "../../pictures/?faction=f1")
NO_SUCH = "bcdfghjkmnpq"


def seen(game, api, site, picture, conversation, action):
    guesses = (f"pictures/{picture}/", f"conversations/{conversation}/", f"inbox/mail/{conversation}/")
    answers = [api.get(route) for route in (*ROUTES, *guesses)]
    answers.append(api.post(f"actions/{action}/messages/", {"text": "Mine?"}))
    pages = (
        *PAGES,
        f"../../pictures/{picture}/",
        f"messages/{conversation}/",
        f"diplomacy/actions/{action}/",
    )
    answers += [site.client.get(urljoin(site.root, page)) for page in pages]
    # Django masks the CSRF token afresh for each page.
    unmasked = [re.sub(rb"\b[A-Za-z0-9]{64}\b", b"", each.content) for each in answers]
    return unmasked, [(each.status_code, each.get("ETag")) for each in answers]


def test_others_pictures_drafts_and_mail_to_the_gm_change_nothing_that_a_player_sees(game):
    seating.vacate(seat(game, "f3"), by=gm(game))
    play(game)
    red, site, blue, api = as_player(game), player_site(game), as_player(game, "f2"), as_gm(game)
    uploaded(red)
    red.post("conversations/", {"to": ["gm"], "text": "Mine"})
    send(game, "", "f2")
    before = seen(game, red, site, NO_SUCH, NO_SUCH, NO_SUCH)

    picture, shown = uploaded(blue)
    conversation = blue.post("conversations/", {"to": ["gm", "f3"], "text": shown}).json()["id"]
    send(game, f'action "{shown}"', "f2")
    action = blue.get("actions/").json()["actions"][0]["key"]
    done = [
        api.post(f"inbox/mail/{conversation}/", {"text": uploaded(api)[1], "sender": "f3"}),
        api.post(f"inbox/actions/f2/{action}/", {"text": "Why?"}),
        api.put(
            f"inbox/mail/{red.get('conversations/').json()['conversations'][0]['id']}/read/", {"up_to": 1}
        ),
        api.put(f"turns/{game.current_turn().pk}/narrative/", {"text": shown}),
        *(each.put("post-drafts/", {"place": "here", "text": shown}) for each in (api, blue)),
    ]
    assert all(each.status_code < 300 for each in done)
    assert seen(game, red, site, picture, conversation, action) == before
