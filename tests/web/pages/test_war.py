from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command
from msgspec.structs import astuple

from newdawn.core.dice import Dice
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.month.month import resolve
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.factions.models import NationStatus
from newdawn.games.models import Revision
from newdawn.hosting.gm.battles import full_reports
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.store.briefings import briefing_for
from newdawn.military.models import Batch, Battle
from newdawn.military.rules.combat.record import Volley
from newdawn.web.ui.maps.geometry import at
from tests.builders import Table
from tests.cases.referee import laid_out
from tests.hosted import FRONT, WAR_GAME, as_gm, as_player, deploy, make_game, make_war, play, seat, send
from tests.military.test_appearance import MODERN
from tests.site import GM_PAGES, PLAYER_PAGES, gm_site, player_site

REPORT = f"forces/battles/{FRONT}/"


def with_ghosts(*factions):
    """Each has a batch at the front that nobody can see."""
    table = Table()
    table.world = make_war()
    table.world.hexes[FRONT].features = ("forest",)
    for faction in factions:
        table.know("metacap Cloak systems: stealth 3\ndesign Ghost unit T: Boots, Cloak", faction)
        deploy(table.world, faction, 1, "Ghost").stance = "evade"
    return table.resurvey().world


def test_a_player_follows_a_battle_round_by_round(war):
    play(war)
    (report,) = briefing_for(war.current_turn(), seat(war)).report.battles
    site = player_site(war)
    link = site.open().html.select_one(f'#highlights a[href*="battles/{FRONT}/"]')["href"]
    play(war)

    page = site.open(link)

    assert len(page.html.select(".volley")) == sum(len(each.volleys) for each in report.rounds) > 0
    assert "Tank (B1) Red fired on" in page.text(".volley")
    assert "Militia" not in page.text()
    assert player_site(war, "f3").open(f"{REPORT}?month=2").status == 404


def test_the_gm_alone_reads_of_what_went_unseen(db):
    game = make_game(world=with_ghosts("f2"))
    play(game)
    assert len(player_site(game).open(REPORT).html.select("th[scope=row]")) == 2
    full = gm_site(game).open("battles/").text("th[scope=row]")
    assert all(name in full for name in ("Tank (B1)", "Militia (B1)", "Ghost (B2)"))
    assert gm_site(game).open("battles/?hex=A1").status == 404


def test_the_gms_report_is_kept_as_the_engine_made_it_and_an_older_one_is_pieced_together(db):
    world = with_ghosts("f1", "f2")
    game = make_game(world=world, review=True)
    turn = play(game)
    dice = Dice({stream.name: bytes(stream.seed) for stream in turn.streams.all()})

    def facts(report):
        deeds = Counter(
            (each.number, astuple(deed)[: 8 if isinstance(deed, Volley) else 2])
            for each in report.rounds
            for deed in each.volleys + each.departures
        )
        return report.hex, report.victors, set(report.belligerents), deeds

    outcome = resolve(world, {}, standard_ruleset(), dice)
    assert [len(outcome.reports[key].battles[0].belligerents) for key in ("f1", "f2")] == [3, 3]
    assert full_reports(turn) == outcome.battles
    Revision.objects.update(battles=None)
    assert list(map(facts, full_reports(turn))) == list(map(facts, outcome.battles))
    assert player_site(game).open(REPORT).status == 404


def test_a_batch_is_sent_from_the_map_and_its_route_is_shown(war):
    play(war)
    site = player_site(war)
    page = site.open("map/?batch=B2&hex=M7").press("Order the march")
    assert page.html.select(".chart-frame polyline.ordered")
    play(war)
    batch = world_before(war.current_turn()).nations["f1"].forces.batches["B2"]
    (line,) = site.open("map/").html.select(".chart-frame polyline.marching")
    assert len(line["points"].split()) == len(batch.route) + 1
    assert f"Bound for M7 : {' → '.join(batch.route)}" in site.open("forces/batches/B2/").text()


def test_a_sighting_keeps_its_date(db):
    world = make_war()
    deploy(world, "f3", 7, "Tank", "F6")
    update_map_knowledge(world, standard_ruleset())
    del world.nations["f1"].forces.batches["B1"]
    game = make_game(world=world)
    play(game, 2)
    site = player_site(game)
    assert "F6 January, year 1 7 tracked medium vehicles" in site.open("forces/").text("#sightings")
    chart = site.open("map/").html
    assert chart.select_one(f'.age[transform="translate({at("F6", 29, 3)})"]').text == "2m"
    assert chart.select_one("[data-counter=F6] .on-counter").text == "7"
    assert "as of January, year 1" in chart.select_one("[data-hex=F6] title").text


def test_an_offer_is_accepted_with_one_button(war):
    send(war, "propose Red trade", "f3")
    play(war)
    site = player_site(war)
    assert "Green offered trade" in site.open().text("#needs")
    assert "offered trade" not in site.open("diplomacy/").press("Accept").follow(".tabs a").text("#needs")
    play(war)
    assert site.open("diplomacy/").text("#relations .named") == "Blue War Green Peace Trade"


def fight(game, **typed):
    forces = {
        "attacker__design": "Tank",
        "attacker__units": 4,
        "defender__design": "Militia",
        "defender__units": 9,
    }
    return player_site(game).open("forces/wargame/").press("Fight it out", **forces | typed)


GUESS = {
    "defender__design": "guess_b",
    "guess_b__template": "unit_t",
    "guess_b__parts__type": ["walk", "missile"],
}


def test_the_war_games_page_gives_the_apis_odds(game):
    guess = {"template": "unit_t", "parts": [{"type": "walk"}, {"type": "missile", "caps": {"firepower": 2}}]}
    question = WAR_GAME | {"defender": [{"design": guess, "units": 9}], "features": ["forest"]}
    odds = as_player(game).post("wargame/", question).json()

    page = fight(game, **GUESS, guess_b__parts__caps=["", "Firepower 2"], features="forest")

    losses = [loss for side in ("attacker", "defender") for loss in odds[side]["losses"]]
    figures = [
        each for loss in losses for each in (loss["units"], loss["disabled"] / 100, loss["destroyed"] / 100)
    ]
    assert [float(cell.text) for cell in page.html.select("#odds td")] == figures
    assert int(page.html.select_one("#odds dd").text[:-1]) == round(odds["attacker"]["wins"] / 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"attacker__units": "-1"}, "Row 1, units: Input should be greater"),
        ({"attacker__units": "many"}, "whole number for the units in row 1"),
        ({"attacker__design": ""}, "required"),
        ({"attacker__design": ["Tank"] * 9, "attacker__units": [1] * 9}, "at most 8"),
        ({"terrain": "deep_water"}, "Attacker 1: It cannot enter the terrain Deep water"),
        ({"defender__design": "guess_a"}, "a template and at least one part"),
        (GUESS | {"guess_b__parts__caps": ["", "range 1 firepower"]}, "Row 2: Expected a comma"),
        (GUESS | {"guess_b__parts__caps": ["", "rnge 1"]}, 'Did you mean "range"'),
    ],
)
def test_a_bad_war_game_says_why(game, typed, cause):
    page = fight(game, **typed)
    assert page.status == 400
    assert cause in page.text(".errorlist")


def test_every_door_survives_rebels_born_and_a_faction_fallen(db):
    world = make_war()
    loyal, doomed = world.nations["f1"], world.nations["f3"]
    loyal.support, loyal.economy.stocks["wealth"] = 0, -(10**6)
    for label in doomed.territory:
        world.hexes[label].owner = None
    doomed.economy.structures.clear()
    update_map_knowledge(world, standard_ruleset())
    game = make_game(world=world)

    try_every_door(game, play(game))
    assert "Red Rebels rebels Civil war" in player_site(game).open("diplomacy/").text("#relations")
    assert "Your nation has fallen" in player_site(game, "f3").open().text(".note")
    assert gm_site(game).open(f"/games/{game.pk}/play/f4/").text("h1") == "Red Rebels"
    assert Batch.objects.filter(faction__key="f4").exists()

    try_every_door(game, play(game))
    assert NationStatus.objects.filter(faction__name="Red Rebels").count() == 2


def try_every_door(game, turn):
    assert turn.state == "published"
    pages = [player_site(game, key).open(path) for key in ("f1", "f2", "f3") for path in PLAYER_PAGES]
    pages += [gm_site(game).open(f"{path}?faction=f4") for path in GM_PAGES]
    assert {page.status for page in pages} == {200}
    routes = ["", "world/?at=end", "rolls/", "dice/", "briefing/?faction=f3", "dice/?faction=f1"]
    assert {as_gm(game).get(f"turns/{turn.pk}/{route}").status_code for route in routes} == {200}
    call_command("reindex", stdout=StringIO())


def test_a_battle_is_recorded_for_each_side(war):
    (report,) = full_reports(play(war))
    call_command("reindex", stdout=StringIO())
    rows = Battle.objects.values_list("faction__key", "month", "hex", "won", "units", "destroyed")
    assert set(rows) == {
        (each.faction, 1, FRONT, each.faction in report.victors, each.units, each.destroyed)
        for each in report.belligerents
    }


@pytest.mark.django_db
def test_a_sighting_shows_how_modern_a_force_is():
    site = player_site(make_game(world=laid_out(MODERN).world))
    sightings = site.open("forces/").text("#sightings")
    assert "9 tracked heavy vehicles Blue Refinement 5" in sightings
    assert sightings.count("Refinement") == 1


@pytest.mark.django_db
def test_the_report_says_when_a_claim_must_wait():
    game = make_game(world=laid_out("Red batch 1 Militia at G5; Red batch 1 Militia at G6").world)
    play(game)
    assert "You could claim only 1 empty hex this month" in player_site(game).open().text()
