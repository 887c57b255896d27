"""From a player's proposal to the GM's price, and on to the reward."""

import pytest

from newdawn.engine.scenario.building import scenario_rules, world_from
from newdawn.games.models import Game, Turn
from newdawn.hosting.errors import OrdersRefusedError
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.setup.saved_scenarios import scenario_of
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from tests.hosted import as_gm, as_player, make_game, news, play, seat, send, work
from tests.inventions import MAGNET, TUNNEL
from tests.site import gm_site, player_site

pytestmark = pytest.mark.django_db

PROPOSAL = 'invent project "Channel Tunnel" "A railway under the sea." months 6: 40 industry'
RAILGUN = {"name": "Railgun", "summary": "Magnets.", "fits": ["projectile"], "percents": {"damage": 20}}


def proposed(text=PROPOSAL, **settings):
    game = make_game(**settings)
    assert send(game, text).ok
    play(game)
    return game


def ruled(game, **body):
    body = {"faction": "f1", "action": "A1", "text": "Granted."} | body
    return as_gm(game).post(f"turns/{game.current_turn().pk}/rulings/", body)


def briefing(game):
    return briefing_for(game.current_turn(), seat(game))


def projects(game):
    return briefing(game).nation.economy.special_projects


def test_a_form_a_line_and_json_give_the_same_proposal(game):
    turn, saved = game.current_turn(), []
    fields = {"kind": "project", "name": "Channel Tunnel", "text": "A railway under the sea.", "months": 6}
    player_site(game).open("economy/inventions/").order(
        "invent", **fields, cost__key="industry", cost__level=40
    )
    saved.append(saved_orders(turn, seat(game)))
    for body in (PROPOSAL, {"orders": [{"type": "invent", **fields, "cost": {"industry": 40}}]}):
        assert as_player(game).put(f"turns/{turn.pk}/orders/", body).status_code == 200
        saved.append(saved_orders(turn, seat(game)))
    assert len(saved[0]) == 1
    assert saved[0] == saved[1] == saved[2]


def test_a_project_is_priced_in_the_form_paid_for_and_rewarded():
    game = proposed()
    page = gm_site(game).open("actions/f1/A1/")
    assert (page.typed("project-name"), page.typed("project-months")) == (["Channel Tunnel"], ["6"])
    price = {"project__months": 1, "project__cost__key": "industry", "project__cost__level": 20}
    page = page.press("Rule", text="Dig away.", reward__text="The first train runs.", **price)
    assert (page.status, "Say whether you grant" in page.text()) == (400, True)
    page.press("Rule", grant="yes", reward__stocks__goods__key="gold", reward__stocks__goods__level=77)

    send(game, "mobilise industry 40")
    shown = player_site(game).open("economy/inventions/")
    assert "Done this month" in shown.text("#P1")
    assert "This month takes 20 Industry" in player_site(game).open("economy/").text("#special-projects")
    assert "first train" not in shown.source + str(briefing(game))
    gold = briefing(game).nation.economy.stocks.get("gold", 0)

    play(game)
    assert projects(game)["P1"].status == "finished"
    assert briefing(game).nation.economy.stocks["gold"] == gold + 77
    assert "The first train runs." in str(briefing(game).report)
    assert "Channel Tunnel" in player_site(game).open("economy/ledger/").text()


def test_a_proposal_that_is_not_granted_gets_only_its_ruling():
    game = proposed()
    gm_site(game).open("actions/f1/A1/").press("Rule", text="Too wet.", grant="no")
    assert (briefing(game).nation.actions["A1"].ruling, projects(game)) == ("Too wet.", {})


def test_a_pause_shows_in_the_plan_at_once():
    game = proposed()
    ruled(game, project=TUNNEL)
    page = player_site(game).open("economy/inventions/").press("Pause")
    assert "Paused" in page.text("#P1")
    assert "This month takes" not in page.text("#P1")
    assert page.html.select("#P1 button") == []


def test_a_short_month_is_explained_beside_the_project():
    game = proposed()
    ruled(game, project=TUNNEL)
    send(game, "mobilise industry 0")
    page = player_site(game).open("economy/inventions/")
    assert "it needs 20 Industry, and has 0" in page.text("#special-projects .note")
    assert page.follow("#special-projects .note a").html.select("#plan")


def test_a_cap_is_priced_in_the_form_for_its_inventor_alone():
    game = proposed('invent cap Railgun "Magnets throw the shot."')
    page = gm_site(game).open("actions/f1/A1/")
    price = {"cap__fits": "projectile", "cap__percents__key": "damage", "cap__hidden_flaw": "jamming"}
    page = page.press("Rule", text="Yes.", grant="yes", cap__percents__level=-20, **price)
    assert "improve no design" in page.text()
    assert briefing(game).nation.actions["A1"].ruling is None

    page.press("Rule", cap__percents__level=20, **price)
    assert briefing(game).nation.actions["A1"].ruling == "Yes."
    assert send(game, MAGNET).ok
    with pytest.raises(OrdersRefusedError):
        send(game, MAGNET, "f2")
    assert "Railgun Yours to use" in player_site(game).open("economy/inventions/").text("#caps")
    assert "jamming" not in " ".join(news(game)).lower()
    assert not [text for text in news(game, "f2") if "Railgun" in text]


def test_inventions_that_are_granted_on_a_held_result_survive_its_being_played_again():
    game = proposed(review=True)
    assert ruled(game, at="end", project=TUNNEL, cap=RAILGUN).status_code == 200
    work()
    turn = game.current_turn()
    assert turn.state == Turn.State.REVIEW
    as_gm(game).post(f"turns/{turn.pk}/publish/")
    work()
    assert (briefing(game).month, list(projects(game))) == (2, ["P1"])
    assert len(world_before(game.current_turn()).secrets.plot.items) == 1
    assert "railgun" in rules_for(game.current_turn(), seat(game)).caps


def test_inventions_survive_an_archive_and_a_scenario_and_follow_a_rollback(tmp_path):
    game = proposed()
    assert ruled(game, project=TUNNEL, cap=RAILGUN).status_code == 200
    send(game, "mobilise industry 40")
    second = play(game)
    world = world_before(game.current_turn())
    assert projects(game)["P1"].progress == 1000

    def inventions(world):
        return (
            world.nations["f1"].economy.special_projects,
            world.secrets.project_flaws,
            world.secrets.plot.items,
        )

    with (tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = Game.objects.get(pk=import_game(tmp_path / "game.zip").game)
    assert inventions(world_before(copy.current_turn())) == inventions(world)
    assert as_gm(game).get("turns/current/ruleset/").json()["audiences"] == {"caps": {"railgun": ["f1"]}}
    scenario = scenario_of(game)
    assert inventions(world_from(scenario, scenario_rules(scenario), 1)) == inventions(world)

    roll_back(second, "Again", reopen=True)
    assert projects(game)["P1"].progress == 0
    assert any("Special projects changed: Channel Tunnel" in text for text in news(game))


def test_a_proposal_is_named_before_it_is_described(game):
    form = player_site(game).open("orders/give/invent/?kind=project")
    names = [each["name"] for each in form.html.select("main .field [name]")]
    assert (names[:2], names[-1]) == (["kind", "name"], "text")


def test_a_proposal_keeps_its_name_in_messages_and_loses_its_marks_in_the_price():
    game = proposed('invent project "Tunnel" "A **long** railway."')
    site = gm_site(game)
    site.open("inbox/").follow(".inbox a").press("Send", text="Why?")
    assert "Proposed project: Tunnel" in player_site(game).open("messages/").text()
    assert site.open("actions/f1/A1/").typed("project-text") == ["A long railway."]


def test_a_granted_cap_is_announced_in_sentences_and_is_in_the_consoles_rulebook():
    game = proposed('invent cap "Railgun" "Magnets."')
    assert ruled(game, cap=RAILGUN).status_code < 300
    assert "Cap Railgun is new. Magnets. Effects: Damage +20%." in player_site(game).open().text()
    assert "Role" not in player_site(game).open().text("#bulletins")
    contents = gm_site(game).open("inbox/").follow('#menu .top a[href$="/rules/"]')
    assert "Railgun" in contents.follow('a[href$="/caps/"]').text()
