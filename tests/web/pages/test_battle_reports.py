"""Every page tells a battle the same way, also one that an earlier release stored."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from newdawn.core import storage
from newdawn.engine.gm.edits.fate import AddModifier
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.games.models import Revision
from newdawn.hosting.gm.battles import full_reports
from newdawn.hosting.gm.edits import At, edit_world, undo_edit
from newdawn.hosting.models import StoredBriefing
from newdawn.hosting.store.indexing import index_game
from newdawn.military.models import Battle
from tests.cases.referee import laid_out
from tests.hosted import gm, make_game, play, send
from tests.hosting.gm.test_edit_news import told
from tests.leaders.court import court, engage
from tests.site import gm_site, player_site

pytestmark = pytest.mark.django_db

ROUT = "war Red Blue; Red batch 11 Militia at G6 retreat_at 100 disabled 2; Blue batch 40 Tank at G6"
FIELDS_ADDED = {"cause", "aim", "target", "threat", "nerve", "retreat_at", "rallied", "overrun"}
FIELDS_ADDED |= {"abandoned", "passengers", "silent"}


def fought(position, orders="", **options):
    game = make_game(world=laid_out(position).world, **options)
    if orders:
        send(game, orders)
    play(game)
    index_game(game)
    return game


def units_left(game):
    return sum(int(cell.units + cell.disabled) for cell in game.factions.get(key="f1").batch_set.all())


def as_released(value):
    if isinstance(value, dict):
        return {key: as_released(each) for key, each in value.items() if key not in FIELDS_ADDED}
    return [as_released(each) for each in value] if isinstance(value, list) else value


def test_the_loser_reads_the_same_result_and_losses_on_every_page():
    game = fought(ROUT)
    site, lost = player_site(game), 13 - units_left(game)
    assert lost > 2
    assert "Defeat at G6" in site.open().text("#highlights .bad")
    for page in ("", "forces/", "forces/battles/G6/"):
        assert not page or "Lost" in site.open(page).text("main .tag.bad")
        assert f"You lost {lost} units (" in site.open(page).text()
    assert site.open("forces/battles/").text("tbody td").endswith(f"13 {lost} Lost")
    assert f"Red lost {lost} units (" in gm_site(game).open("battles/").text()
    assert "lost" not in player_site(game, "f2").open("forces/battles/G6/").text(".losses").removeprefix(
        "You lost"
    )


def test_units_disabled_in_an_earlier_month_are_named_so_that_the_figures_add_up():
    page = player_site(fought(ROUT)).open("forces/battles/G6/")
    assert "; 2 were disabled before the battle)" in page.text(".losses")
    units, disabled, destroyed, _ = (each.text for each in page.html.select("tbody td")[:4])
    assert units == "13 (2 already disabled)"
    left = int(disabled.split()[0])
    assert disabled == f"{left} ({left} left behind)"
    assert f"You lost {left + int(destroyed.split()[0])} units" in page.text(".losses")
    assert "with its Projectile weapon, and rolled" in page.text(".volley")


def test_an_overrun_is_under_battles():
    game = fought('war Red Blue; Red batch 10 "Scout Car" at G4; Blue batch 1 Militia at G5', "move B1 to G6")
    listed = player_site(game, "f2").open("forces/battles/")
    assert listed.text("tbody tr") == "The overrun at G5 January, year 1 1 1 Lost"
    assert "Red swept aside a force" in listed.follow("tbody a").text()
    assert "The overrun at G5" in gm_site(game).open("battles/").text()


def test_a_battle_that_the_release_stored_still_shows_and_claims_no_more_than_it_recorded():
    game = fought(ROUT)
    mine = next(each for each in full_reports(game.turns.first())[0].belligerents if each.faction == "f1")
    for stored in StoredBriefing.objects.all():
        briefing = json.loads(storage.decompress(stored.data))
        if briefing["report"]:
            briefing["report"]["battles"] = as_released(briefing["report"]["battles"])
            stored.data = storage.compress(json.dumps(briefing).encode())
            stored.save()
    Revision.objects.update(battles=None)
    Battle.objects.update(result="undecided", lost=0, units=mine.units)
    import_module("newdawn.military.migrations.0002_battle_results").fill_in(apps, None)

    least = f"at least {mine.destroyed + mine.disabled}"
    page = player_site(game).open("forces/battles/G6/")
    assert f"You lost {least} units" in page.text()
    assert page.html.select(".volley")
    assert "None" not in page.text()
    assert f"Red lost {least} units" in gm_site(game).open("battles/").text()
    migrated = player_site(game).open("forces/battles/").text("tbody tr")
    assert migrated.endswith(f"{least} Lost")
    index_game(game, afresh=True)
    assert player_site(game).open("forces/battles/").text("tbody tr") == migrated


def test_an_edit_of_a_held_result_keeps_the_full_reports():
    game = fought(ROUT, review=True)
    before = full_reports(game.current_turn())
    edit_world(
        game.current_turn(), ChangeStocks(faction="f1", goods={"gems": 1}), "A find", gm(game), at=At.END
    )
    assert full_reports(game.current_turn()) == before != []


@pytest.mark.parametrize(
    "page", ["forces/battles/G6/?month=2", "forces/batches/B1/?month=1", "leaders/L1/?month=1"]
)
def test_to_the_present_leads_somewhere_from_a_thing_that_is_gone(page):
    table = court(ROUT)
    engage(table, "agent")
    game = make_game(world=table.world)
    send(game, "dismiss L1")
    play(game)
    play(game)
    present = player_site(game).open(page).follow(".clock a.button")
    assert (present.status, "From the archive" in present.source) == (200, False)


def test_a_timed_modifier_that_the_gm_undoes_is_in_the_next_report(game):
    harvest = AddModifier(faction="f1", label="Good harvest", stat="trade", amount=10, months=6)
    edit_world(game.current_turn(), harvest, "Luck", gm(game))
    entry = game.current_turn().edits.get()
    play(game)
    undo_edit(game.current_turn(), entry, "A slip", gm(game))
    play(game)
    assert told(game) == [
        "The GM made a change. Timed modifiers ended: Good harvest (Trade +10%, to June, year 1)."
    ]


def test_the_gm_is_told_why_the_victor_won():
    page = gm_site(fought(ROUT)).open("battles/")
    assert "Why it was won, as Blue would be told" in page.text(".battle-head")
    assert "Your side had 40 units" in page.text(".reasons")


def test_odds_with_no_attackers_ask_for_some():
    site = player_site(make_game(world=laid_out("war Red Blue; Red batch 2 Tank at G3").world))
    assert "Tick the forces" in site.open("forces/odds/?hex=G7").text()
    assert "Tick the forces" not in site.open("forces/odds/").text()
