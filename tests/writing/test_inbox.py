"""Mail to the GM, and actions from their saving to their ruling."""

from newdawn.core.tokens import quote
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.player.disputes import raise_dispute
from newdawn.hosting.seats import seating
from tests.hosted import as_gm, as_player, gm, make_game, make_user, play, seat, send
from tests.site import Site, gm_site, player_site
from tests.writing.posts import uploaded

ROAD, LONGER_ROAD = "Build a road to the coast.", "Build a **paved** road to the far coast."


def inbox(game):
    return as_gm(game).get("inbox/").json()["items"]


def states(game):
    return [(each["kind"], each["state"], each["awaits"]) for each in inbox(game)]


def own(game):
    return as_player(game).get("actions/").json()["actions"]


def save(game, *texts):
    send(game, "\n".join(f"action {quote(text)}" for text in texts))


def discussed(game):
    save(game, ROAD)
    gm_site(game).open("inbox/").follow(".inbox a").press("Send", text="Who *pays*?")
    return own(game)[0]


def test_an_action_is_discussed_from_its_saving_to_its_ruling(game):
    save(game, ROAD)
    assert states(game) == [("action", "saved", True)]
    key = discussed(game)["key"]
    assert states(game) == [("action", "saved", False)]
    page = player_site(game).open(f"diplomacy/actions/{key}/")
    assert page.text(".said em") == "pays"
    page.press("Send", text="The towns.")
    assert states(game) == [("action", "saved", True)]

    play(game)
    assert [(each["key"], each["id"], each["state"]) for each in own(game)] == [(key, "A1", "sent")]
    ruling = gm_site(game).open("inbox/").follow(".inbox a.button")
    assert "The towns." in ruling.text()
    ruling.press("Rule", text="It is **built**.")
    assert states(game) == [("action", "ruled", False)]
    assert player_site(game).open("diplomacy/actions/").text(".ruling strong") == "built"


def test_an_edit_keeps_the_discussion_and_shows_the_gm_what_changed(game):
    first = discussed(game)
    save(game, "Hold a feast.", LONGER_ROAD)
    feast, road = own(game)
    assert (road["key"], road["conversation"], road["discussed"]) == (
        first["key"],
        first["conversation"],
        ROAD,
    )
    assert feast["conversation"] is None
    assert states(game) == [("action", "saved", True)] * 2
    assert ROAD in gm_site(game).open(f"inbox/actions/f1/{road['key']}/").text("details.note")
    save(game, LONGER_ROAD, ROAD)
    assert len({each["key"] for each in own(game)}) == 2


def test_a_withdrawn_action_is_kept_only_if_it_was_discussed(game):
    first = discussed(game)
    save(game, ROAD, "Hold a feast.")
    save(game)
    assert states(game) == [("action", "withdrawn", False)]
    as_player(game).post(f"turns/{game.current_turn().pk}/orders/undo/")
    assert own(game)[0] == first
    save(game, "Spy on everyone.")
    play(game)
    assert [(each["text"], each["state"]) for each in own(game)] == [
        ("Spy on everyone.", "sent"),
        (ROAD, "withdrawn"),
    ]


def test_a_discussion_follows_its_action_through_a_rollback(game):
    january = play(game)
    first = discussed(game)
    february = play(game)
    roll_back(february, "Again", reopen=True)
    assert own(game) == [first]
    roll_back(january, "Further", reopen=True)
    assert own(game) == [first | {"state": "rolled_back"}]
    play(game)
    assert own(game) == [first]


def test_a_held_month_tells_the_player_nothing_of_its_ruling(db):
    game = make_game(review=True)
    before = [discussed(game)]
    turn = play(game)
    ruling = {"faction": "f1", "action": "A1", "text": "No.", "at": "end"}
    as_gm(game).post(f"turns/{turn.pk}/rulings/", ruling)
    assert states(game) == [("action", "ruled", False)]
    assert own(game) == before


def test_the_gm_answers_as_a_power_or_as_the_gm(game):
    seating.vacate(seat(game, "f3"), by=gm(game))
    page = player_site(game).open("messages/").press("Send", to=["f3"], text="Will you trade?")
    as_player(game).post("conversations/", {"to": ["f2"], "text": "Not for the inbox"})
    assert states(game) == [("mail", "open", True)]
    api, route = as_gm(game), f"inbox/mail/{inbox(game)[0]['key']}/"
    key, shown = uploaded(api)
    gm_site(game).open(route).press("Send", text=shown).press("Send", text="Be wary.", sender="gm")
    assert api.post(route, {"text": "Forged", "sender": "f1"}).status_code == 409
    assert states(game) == [("mail", "done", False)]
    senders = player_site(game).open(page.path).html.select(".said .hint strong")
    assert [each.text for each in senders] == [seat(game).name, seat(game, "f3").name, "The GM"]
    assert [as_player(game, each).get(f"pictures/{key}/").status_code for each in ("f1", "f2")] == [200, 404]


def test_mail_that_comes_while_the_gm_reads_still_awaits(game):
    red = as_player(game)
    route = f"inbox/mail/{red.post('conversations/', {'to': ['gm'], 'text': 'Thanks.'}).json()['id']}/"
    page = gm_site(game).open(route)
    red.post("conversations/", {"to": ["GM"], "text": "One more thing."})
    page.press("No answer is needed")
    assert [(each["unread"], each["opening"]) for each in inbox(game)] == [(1, "One more thing.")]
    gm_site(game).open(route).press("No answer is needed")
    assert states(game) == [("mail", "done", False)]


def test_the_gm_can_write_first(game):
    gm_site(game).open("inbox/write/").press("Send", to=["f2"], text="A rider comes.")
    [listed] = as_player(game, "f2").get("conversations/").json()["conversations"]
    assert (listed["members"], listed["unread"]) == ([{"faction": "gm", "name": "The GM"}], 1)
    assert as_player(game).get("conversations/").json()["conversations"] == []


def test_one_inbox_has_all_three_and_the_referee_sees_only_disputes(game):
    seating.name_referee(game, referee := make_user(), by=gm(game))
    raise_dispute(play(game), seat(game), "The *dice* are bent.")
    save(game, ROAD)
    as_player(game).post("conversations/", {"to": ["gm"], "text": "A word?"})
    page = gm_site(game).open("inbox/")
    assert page.text(".inbox .prose") == f"{ROAD} A word? The *dice* are bent."
    assert page.text(".tabs [aria-current] .count") == "3"
    assert Site(referee, gm_site(game).root).open("inbox/").text(".inbox .prose") == "The *dice* are bent."


def test_withdrawing_an_action_from_its_own_page_ends_on_a_page_that_exists(game):
    save(game, ROAD)
    page = player_site(game).open(f"diplomacy/actions/{own(game)[0]['key']}/")
    assert not page.html.select("main form[action*='/remove/']")
    after = page.follow("main a[href*='#action-']").press("Remove", "#actions")
    assert (after.status, own(game)) == (200, [])
