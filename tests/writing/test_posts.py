"""Long posts, proclamations and their answers, drafts, and text from before Markdown."""

import json

from newdawn.core.tokens import quote
from newdawn.factions.models import Article, Message, SavedAction
from newdawn.games.models import Narrative
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.models import Letter, Subscription, Topic
from newdawn.hosting.player import proclamations
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from tests.hosted import Api, as_gm, as_player, gm, logged, make_game, news, play, seat, send
from tests.site import Site, gm_site, player_site
from tests.writing.posts import uploaded

LONG = 'A "long" tale\nof ж.' * 2631 + "!" * 11
PLAIN = "# 1 priority: 2*3*4 <b>\n- _all_ of it"


def test_every_kind_of_post_takes_fifty_thousand_characters(game):
    assert len(LONG) == 50_000
    red, api = as_player(game), as_gm(game)
    send(game, 'action "First"')
    play(game)
    turn = f"turns/{game.current_turn().pk}"

    def statuses(text):
        answers = [
            red.post("conversations/", {"to": ["f2"], "text": text}),
            red.post("proclamations/", {"title": "Hear", "text": text}),
            red.put(f"{turn}/orders/", f"action {quote(text)}"),
            api.put(f"{turn}/narrative/", {"text": text}),
            api.post(f"{turn}/rulings/", {"faction": "f1", "action": "A1", "text": text}),
        ]
        return [each.status_code for each in answers]

    assert statuses(LONG) == [201, 204, 200, 200, 200]
    assert statuses(LONG + "!") == [400] * 5
    # A browser sends each line's end as two characters.
    page = player_site(game).open("messages/").press("Send", to=["f3"], text=LONG.replace("\n", "\r\n"))
    assert (page.status, Message.objects.order_by("pk").last().text) == (200, LONG)
    play(game)
    sent = red.get("turns/current/briefing/").json()["nation"]["actions"]
    assert (sent["A1"]["ruling"], sent["A2"]["text"]) == (LONG, LONG)


def test_a_page_of_long_messages_holds_fewer_and_loses_none(game):
    red = as_player(game)
    for _ in range(6):
        route = f"conversations/{red.post('conversations/', {'to': ['f2'], 'text': LONG}).json()['id']}/"
    first = red.get(route).json()
    second = red.client.get(first["next"]).json()
    assert [[each["number"] for each in page["messages"]] for page in (first, second)] == [
        [6, 5, 4, 3],
        [2, 1],
    ]


def test_what_was_stored_as_plain_text_reads_as_it_was_written(game):
    red = as_player(game)
    conversation = red.post("conversations/", {"to": ["f2"], "text": PLAIN}).json()["id"]
    red.post("proclamations/", {"title": "Old", "text": PLAIN})
    send(game, f"action {quote(PLAIN)}")
    game.current_turn().narratives.create(text=PLAIN)
    for model in (Message, Article, Narrative):
        model.objects.update(markdown=False)
    SavedAction.objects.all().delete()
    send(game, f"action {quote(PLAIN)}\nmobilise industry 1")
    play(game)
    site = player_site(game)
    red.post(f"actions/{red.get('actions/').json()['actions'][0]['key']}/messages/", {"text": "Well?"})
    for path in (f"messages/{conversation}/", "proclamations/1-1/", "diplomacy/actions/", ""):
        assert PLAIN in [each.text for each in site.open(path).html.select(".prose")], path
    edited = site.open("proclamations/1-1/").press("Save the change", edit__title="Older")
    assert edited.html.select_one(".piece .written").text.strip() == PLAIN


def test_a_proclamation_is_edited_with_a_mark_and_answered(game):
    player_site(game).open("proclamations/").press("Print it", title="Peace", text="We want *peace*.")
    play(game)
    page = player_site(game).open("proclamations/1-1/")
    assert "Edited" not in page.press("Save the change").text(".piece")
    assert "Edited in February" in page.press("Save the change", edit__text="We want war.").text(".piece")
    page = player_site(game, "f2").open("proclamations/1-1/")
    assert "Edit it" not in page.text()
    assert page.press("Print the answer", text="So *be* it.").text(".answer em") == "be"
    assert as_player(game, "f2").put("proclamations/1-1/", {"title": "No", "text": "No"}).status_code == 409
    [piece] = [each for each in as_player(game, "f3").get("gazette/").json()["pieces"] if each["faction"]]
    assert (piece["text"], piece["proclamation"]["edited"]) == ("We want war.", 2)
    assert [each["key"] for each in piece["proclamation"]["answers"]] == ["1-1-1"]
    [then] = proclamations.of_month(game, 1, as_of=1)
    assert (then.text, then.edited, then.answers) == ("We want *peace*.", None, [])


def test_what_the_gm_takes_down_is_erased_and_logged(game):
    red, api = as_player(game), as_gm(game)
    red.post("proclamations/", {"title": "One", "text": "Foul words"})
    red.post("proclamations/", {"title": "Two", "text": "Fair words"})
    red.post("proclamations/1-2/answers/", {"text": "Foul words"})
    conversation = red.post("conversations/", {"to": ["f2"], "text": "Foul words"}).json()["id"]
    for kind, key in (("proclamation", "1-1"), ("answer", "1-2-1"), ("message", f"{conversation}-1")):
        asked = {"kind": kind, "key": key, "reason": "Foul"}
        assert [api.post("take-downs/", asked).status_code for _ in range(2)] == [204, 404]
    assert sum(each.startswith("Took down") for each in logged(game)) == 3
    blue = as_player(game, "f2")
    assert b"Foul" not in blue.get("gazette/").content + blue.get(f"conversations/{conversation}/").content
    assert blue.get("proclamations/1-2/").json()["title"] == "Two"


def test_a_gm_takes_down_their_own_announcement_and_narrative_and_no_other_notice(game):
    console = gm_site(game)
    console.open().press("Announce now", words__text="Foul news")
    console.open().press("Add to the month", words__text="Foul tale")
    roll_back(play(game), "A mistake", reopen=True)
    play(game)
    red, gazette = player_site(game), f"/games/{game.pk}/play/f1/gazette/"
    assert ("Foul tale" in red.open().text(), "Take down" in red.open(gazette).text()) == (True, False)
    for _ in range(2):
        console.open(gazette).follow('a[href*="/announcement/"]').press("Take it down", reason="Rude")
    assert not console.open(gazette).html.select('a[href*="/announcement/"]')
    assert "Foul" not in red.open().source + red.open(gazette).source + "".join(news(game))
    assert "A mistake" in red.open(gazette).text()


def test_a_letter_has_an_announcements_words_and_nothing_of_a_message(game):
    for user in (seat(game).user, gm(game)):
        Subscription.objects.create(user=user, mail=list(Topic.values))
    gm_site(game).open().press("Announce now", words__text="# Hear\n**All** ![of you](picture:bcdfghjkmnpq)")
    as_player(game).post("conversations/", {"to": ["gm"], "text": "A secret"})
    assert {each.text for each in Letter.objects.all()} == {
        "Hear All [of you]",
        "Something new is in the GM's inbox.",
    }


class Typist:
    """Does what the editor's script does."""

    def __init__(self, game, user):
        self.site, self.user = Site(user, f"/games/{game.pk}/"), user

    def types(self, text, run="1"):
        token = self.site.open("pictures/?faction=f1") and self.site.client.cookies["csrftoken"].value
        fields = {"place": "here", "run": run, "user": self.user.pk, "text": text}
        return self.site.client.post(self.site.root + "editor/draft/", fields, headers={"X-CSRFToken": token})

    def draft(self):
        return self.site.client.get(self.site.root + "editor/draft/?place=here").json()["text"]


def test_a_draft_lasts_until_its_post_is_accepted(game):
    typist, marker = Typist(game, seat(game).user), json.dumps({"place": "here", "run": "1"})
    page = typist.site.open("play/f1/messages/")
    typist.types("Dear all")
    assert page.press("Send", text="Dear all", posted_draft=marker).status == 400
    assert Typist(game, seat(game).user).draft() == "Dear all"
    assert Typist(game, gm(game)).draft() == ""
    page.press("Send", to=["f2"], text="Dear all", posted_draft=marker)
    typist.types("Dear al")
    assert typist.draft() == ""
    typist.types("Another", run="2")
    assert typist.draft() == "Another"


def test_a_gms_token_for_one_seat_reads_none_of_the_gms_drafts(game):
    as_gm(game).put("post-drafts/", {"place": "gm/ narrative", "text": "The twist"})
    assert b"twist" in as_gm(game).get("post-drafts/").content
    assert Api(game, gm(game), seat=seat(game)).get("post-drafts/").json()["drafts"] == []


def test_pictures_and_discussions_travel_in_an_archive(transactional_db, tmp_path):
    game = make_game()
    key, shown = uploaded(red := as_player(game))
    red.post("conversations/", {"to": ["f2"], "text": shown})
    send(game, 'action "Dig *deep*."')
    red.post(f"actions/{red.get('actions/').json()['actions'][0]['key']}/messages/", {"text": "May I?"})
    with (path := tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = type(game).objects.get(pk=import_game(path).game)
    assert as_player(copy, "f2").get(f"pictures/{key}/").content == red.get(f"pictures/{key}/").content
    assert as_player(copy, "f3").get(f"pictures/{key}/").status_code == 404
    page = gm_site(copy).open("inbox/").follow(".inbox a")
    assert (page.text(".featured em"), page.text(".said .written")) == ("deep", "May I?")
