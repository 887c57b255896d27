"""Words that leave a seat: messages, the gazette, and what is taken to a forum."""

import csv
import io
from xml.etree import ElementTree

from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from tests.builders import PLAIN
from tests.hosted import logged, make_game, play, seat, send
from tests.site import DOWNLOADS, gm_site, player_site

NAMES = ["=1+1", "[url]@everyone<script>"]


def test_a_message_is_unread_until_its_reader_opens_it_and_is_nobody_elses(game):
    first, second, third = (player_site(game, key) for key in ("f1", "f2", "f3"))
    sent = first.open("messages/").press("Send", to="f2", text="<b>Truce?</b>")
    key = sent.path.split("/")[-2]
    gm_site(game).open(f"{second.root}messages/{key}/")
    room = second.open()
    assert room.text('.tabs a[href$="messages/"] .count') == "1"

    thread = room.follow('#needs a[href$="messages/"]').follow("#conversations li a")
    assert "New <b>Truce?</b>" in thread.text("#latest")
    assert "unread" not in second.open().text()
    thread.press("Send", text="Agreed.")
    assert "1 unread" in first.open("messages/").text("#conversations")
    assert third.open(f"messages/{key}/").status == 404


def test_a_group_hears_together_and_a_bad_message_keeps_its_text(game):
    form = player_site(game).open("messages/")
    refused = form.press("Send", text="Friends")
    assert (refused.status, refused.typed("text")) == (400, ["Friends"])
    form.press("Send", to=["f2", "f3"], title="League", text="Friends")
    for key in ("f2", "f3"):
        assert "League" in player_site(game, key).open("messages/").text("#conversations")


def test_a_gm_who_writes_as_a_faction_is_logged(game):
    root, before = player_site(game).root, logged(game)
    player_site(game).open("messages/").press("Send", to="f2", text="Mine")
    assert logged(game) == before
    gm_site(game).open(f"{root}messages/").press("Send", to="f2", text="Not mine").press(
        "Send", text="Nor this"
    )
    assert logged(game) == [*before, *[f"Sent a message as {seat(game).name}."] * 2]


def test_a_proclamation_is_in_everyones_gazette_as_text(game):
    player_site(game).open("proclamations/").press(
        "Print it", title="<i>Peace</i>", text="<script>x</script>"
    )
    for path in ("gazette/", f"/games/{game.pk}/table/"):
        assert "<i>Peace</i> <script>x</script>" in player_site(game, "f3").open(path).text(".piece")


def test_all_that_is_taken_to_a_forum_keeps_names_as_text(db):
    game = make_game(2, world=new_world(standard_ruleset(), 1, NAMES, PLAIN))
    send(game, f'design "{NAMES[0]}" structure S: "Saws"\nwar f2')
    play(game)
    site = player_site(game)
    page = site.open("forum/")
    assert {a["href"].removeprefix(site.root) for a in page.html.select("main a.button")} < set(DOWNLOADS)

    for report in (page.text("#markdown"), page.text("#bbcode")):
        assert "everyone" in report
        assert not [mark for mark in ("[url]", "@everyone", "<script>") if mark in report]
    tables = [site.open(path).source for path in DOWNLOADS if path.endswith(".csv")]
    cells = {cell for table in tables for row in csv.reader(io.StringIO(table)) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    picture = ElementTree.fromstring(site.open("forum/map.svg").source)
    assert NAMES[0] in "".join(picture.itertext())
    assert not picture.findall(".//{*}script")
