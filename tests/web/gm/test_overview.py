"""The console's first page, custom figures, teams and edits for many factions, as a GM uses them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from newdawn.games.models import Game
from newdawn.hosting.gm import read_log
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.gm.standings import Trend
from newdawn.hosting.seats import seating
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.store.indexing import index_game
from newdawn.web.gm.overview import sparkline
from tests.hosted import as_gm, as_player, gm, logged, make_game, make_user, play, seat
from tests.site import Site, gm_site, player_site


def world(game):
    return world_before(game.current_turn())


def stocks(game, good):
    return [each.economy.stocks.get(good, 0) for each in world(game).nations.values()]


def edit(game, edit, **more):
    return as_gm(game).post(f"turns/{game.current_turn().pk}/edits/", {"edit": edit, "reason": "Why", **more})


def submit(page, key, button="Make the edit", **typed):
    typed = {f"{key}__{name}": value for name, value in ({"reason": "Why"} | typed).items()}
    return page.press(button, f'form:has([value="{key}"])', **typed)


def test_a_figure_is_defined_moved_and_shown_with_forms(game):
    page = submit(
        gm_site(game).open("edit/figures/"), "define_figure", name="Legitimacy", start=40, monthly=2
    )
    page = submit(page, "figure", each=["f1", "f3"], figure="Legitimacy", amount=5)
    assert "Legitimacy" not in player_site(game).open().source
    page = submit(page, "redefine-legitimacy", "Save the definition", shown="all")
    submit(page, "figure", each=["f1"], figure="Legitimacy", amount=-8, label="A <b>scandal</b>")
    play(game)
    names = [each.name for each in world(game).factions.values()]
    card = player_site(game).open().text(".custom-figure")
    assert "Now 39" in card
    assert "A <b>scandal</b> \N{MINUS SIGN}8 Each month +2" in card
    assert f"{names[1]} 42 {names[2]} 47" in card
    assert b"Legitimacy: 39" in as_player(game).get("turns/current/report/").content
    assert "scandal" not in player_site(game, "f2").open().source


def test_one_edit_for_many_has_one_entry_and_one_undo_and_each_learns_only_its_part(game):
    before, entries = stocks(game, "gems"), len(logged(game))
    names = [each.name for each in world(game).factions.values()]
    gift = {"type": "stocks", "faction": "*", "goods": {"gems": 77}}
    assert edit(game, gift, factions=["f1", names[2], "F1"]).status_code == 200
    assert stocks(game, "gems") == [before[0] + 77, before[1], before[2] + 77]
    assert logged(game)[entries:] == [
        f"Stocks (faction: {names[0]} and {names[2]}; goods: gems 77). Reason: Why"
    ]
    play(game)
    for faction, count in (("f1", 1), ("f2", 0)):
        events = as_player(game, faction).get("turns/current/briefing/").json()["report"]["events"]
        told = [each["text"] for each in events if each["kind"] == "gm_edit"]
        assert len(told) == count
        assert names[2] not in "".join(told)
    [entry] = as_gm(game).get("turns/current/edits/").json()["edits"]
    as_gm(game).post(f"turns/{game.current_turn().pk}/edits/undo/", {"edit": entry["id"], "reason": "No"})
    assert stocks(game, "gems") == before


def test_an_edit_that_does_not_fit_one_faction_is_made_for_none(game):
    edit(game, {"type": "stocks", "faction": "f1", "goods": {"gems": 500}})
    before, levy = stocks(game, "gems"), {"type": "stocks", "faction": "*", "goods": {"gems": -400}}
    refusal = edit(game, levy, factions=["f1", "f2"])
    assert (refusal.status_code, f"For {seat(game, 'f2').name}:" in refusal.content.decode()) == (400, True)
    assert (
        edit(game, levy).status_code
        == edit(game, levy | {"faction": "f1"}, factions=["f2"]).status_code
        == 400
    )
    assert stocks(game, "gems") == before


def test_an_edit_for_many_of_a_held_result_survives_a_rerun(db):
    game = make_game(review=True)
    play(game)
    submit(gm_site(game).open("edit/many/"), "people", each=["f2", "f3"], support=11)
    play(game)
    nations = as_gm(game).get("turns/current/world/?at=end").json()["nations"]
    assert [each["support"] == 11 for each in nations.values()] == [False, True, True]


def test_the_first_page_has_the_map_the_trends_and_who_is_awaited(game):
    edit(game, {"type": "define_figure", "name": "Dread", "start": 10, "monthly": 3})
    past = []
    for _ in range(3):
        play(game)
        past.append(world(game).nations["f2"].citizens)
    index_game(game)
    standings = as_gm(game).get("turns/current/standings/").json()
    trends = dict(
        zip((each["key"] for each in standings["figures"]), standings["factions"][1]["trends"], strict=True)
    )
    assert trends["citizens"] == {"now": past[2], "earlier": past[:2]}
    assert trends["dread"] == {"now": 19, "earlier": [10, 13, 16]}
    page = gm_site(game).open()
    assert page.html.select("#map svg.chart")
    assert page.text("#standings tbody td:last-child") == "19 +3 19 +3 19 +3"
    assert seat(game, "f3").name in page.text("#duties")


def test_the_first_page_lists_a_plot_item_in_the_month_that_it_is_due(game):
    as_gm(game).post("plot/", {"title": "The comet", "text": "Look up.", "when": {"turn": 2}})
    listed = []
    for _ in range(2):
        listed.append("The comet" in gm_site(game).open().text("#duties"))
        play(game)
    assert [*listed, "The comet" in gm_site(game).open().text("#duties")] == [False, True, False]


def test_a_line_fills_its_box():
    assert sparkline(Trend(30, [10, 50])) == "0,16 30,0 60,8"
    assert (sparkline(Trend(5, [5])), sparkline(Trend(5, []))) == ("0,8 60,8", "")


def test_the_first_page_needs_no_more_queries_for_more_factions(db):
    counts = []
    for humans in (2, 4):
        site = gm_site(make_game(humans))
        site.open()
        with CaptureQueriesContext(connection) as queries:
            site.open()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_gm_who_plays_has_to_ask_and_players_are_told(game):
    seating.seat_player(seat(game), gm(game), by=gm(game))
    page = gm_site(game).open()
    assert not page.html.select("#standings, svg.chart")
    assert "figures" not in game.notices.get(title=read_log.TITLE).text
    assert page.follow("#map a").html.select("#standings")
    assert "every faction's figures" in game.notices.get(title=read_log.TITLE).text


def test_teams_from_the_wizard_win_together_and_all_are_named(db):
    site = Site(make_user("gm"), "/")
    page = site.open(reverse("new_game"))
    page = page.press(page.html.select_one("main form button").text.strip(), name="Two sides")
    root = page.path.removesuffix("setup/")
    page.press("Next", factions=3, characters="none")
    site.open(f"{root}setup/victory/").press("Next", last_month=1, team__f1="North", team__f3="north")
    game = Game.objects.get()
    seating.seat_player(seat(game), make_user(), by=gm(game))
    assert player_site(game).open(f"/games/{game.pk}/table/").text("#seats").count("North") == 2
    game = start_game(game, by=gm(game))
    names = [seat(game).name, seat(game, "f3").name]
    assert world(game).nations["f1"].friends == {"f1", "f3"}
    assert names[1] in player_site(game).open().text("#team")
    play(game)
    assert "Your team has won" in player_site(game).open().text("#verdict")
    assert f"North ({names[0]} and {names[1]})" in logged(game)[-1]
    assert f"Won by {names[0]}, {names[1]}" in site.open().text("#mine")
    gm_site(game).open().press("Play on")
    assert "Won by" not in site.open().text("#mine")
