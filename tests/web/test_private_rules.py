"""Who is told of a private rule, and who can look it up."""

import pytest

from newdawn.engine.gm.edits.research import GrantMetaCap
from newdawn.engine.known_rules import public_rules
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.building import scenario_rules
from newdawn.games.models import Game
from newdawn.hosting.gm.edits import edit_world, standing_edits
from newdawn.hosting.gm.house_rules import change_rules
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.undoing import take_back
from newdawn.hosting.setup.saved_scenarios import scenario_of
from newdawn.hosting.store.briefings import rules_for
from newdawn.hosting.store.revisions import rules_of
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from tests.hosted import Api, as_gm, as_player, gm, make_user, news, play, seat
from tests.inventions import ARCING, PLOT_TWIST, RAILGUN
from tests.site import DOWNLOADS, PLAYER_PAGES, gm_site, player_site
from tests.web.api.test_secrets import seen_by

pytestmark = pytest.mark.django_db


def invent(game, toml=RAILGUN, only_for=("f2",)):
    change_rules(game.current_turn(), toml, "For services rendered", gm(game), only_for)


def test_the_api_adds_a_cap_for_one_faction_and_tells_it_alone(game):
    api, turn = as_gm(game), game.current_turn()
    body = {"toml": RAILGUN, "reason": "Approved", "only_for": [seat(game, "f2").name]}
    assert api.post(f"turns/{turn.pk}/house-rules/", body).status_code == 200

    assert news(game, "f2")[0].startswith("Reason: Approved\nCap Railgun is new")
    assert news(game, "f1") == []
    spectator = make_user()
    game.spectators.add(spectator)
    readers = {"gm": api, "f1": as_player(game), "f2": as_player(game, "f2"), "watcher": Api(game, spectator)}
    knowing = [
        who for who, each in readers.items() if b"railgun" in each.get("turns/current/ruleset/").content
    ]
    assert knowing == ["gm", "f2"]
    assert b"railgun" not in api.get("turns/current/ruleset/?faction=f1").content
    assert "Railgun Secret" in player_site(game, "f2").open(f"/games/{game.pk}/rules/caps/").text()


@pytest.mark.parametrize(
    ("toml", "only_for", "why"),
    [("[people]\nbirths = 99", ["f1"], "People, births"), (RAILGUN, ["f9"], "no faction")],
)
def test_what_cannot_be_private_is_refused(game, toml, only_for, why):
    body = {"toml": toml, "reason": "No", "only_for": only_for}
    answer = as_gm(game).post(f"turns/{game.current_turn().pk}/house-rules/", body)
    assert (answer.status_code, game.revisions.count()) == (400, 1)
    assert why in answer.content.decode()


def test_a_gm_who_plays_looks_up_only_their_own_factions_rules(game):
    invent(game)
    game.seats.filter(faction="f1").update(user=gm(game))
    site = gm_site(game)
    assert b"railgun" not in as_gm(game).get("turns/current/ruleset/").content
    assert "ailgun" not in site.open(f"/games/{game.pk}/rules/caps/").source
    assert "ailgun" not in site.open("rules/").follow('a[href$=".toml"], p > a[href*="rules"]').source


def test_every_page_works_for_a_rival_who_has_come_to_hold_the_cap(game):
    invent(game)
    grant = GrantMetaCap(faction="f1", name="Loot", kind="projectile", caps={"railgun": 1})
    edit_world(game.current_turn(), grant, "Salvage", gm(game))
    site = player_site(game)
    assert {site.open(path).status for path in (*PLAYER_PAGES, *DOWNLOADS, "designer/?from=Loot")} == {200}
    assert "Railgun" in site.open("research/catalogue/").text()
    seen_by(as_player(game), game)


def test_the_console_adds_a_private_rule_and_makes_it_public(game):
    page = gm_site(game).open("rules/").press("Preview", toml=RAILGUN, only_for="f2")
    assert f"Cap Railgun is only for {seat(game, 'f2').name}" in page.text("#preview")
    page = page.press("Put in force", reason="Approved")
    assert news(game) == []

    page.follow('#private a[href*="publish"]').press("Preview").press("Put in force", reason="It got out")
    assert news(game)[0].startswith("Reason: It got out\nCap Railgun is new")


def test_undoing_and_rolling_back_tell_only_those_who_knew(game):
    first = play(game)
    invent(game)
    take_back(game.current_turn(), standing_edits(game).last(), "A mistake", gm(game))
    invent(game)
    roll_back(first, "Again", reopen=True)
    assert sum("Cap Railgun is gone" in text for text in news(game, "f2")) == 2
    assert not [text for text in news(game) if "Railgun" in text or "mistake" in text]
    assert "railgun" not in rules_for(game.current_turn(), seat(game, "f2")).caps


def test_audiences_survive_an_archive_and_a_saved_scenario(game, tmp_path):
    invent(game, RAILGUN + ARCING)
    invent(game, PLOT_TWIST, only_for=())
    rules = rules_of(game.current_turn().start_id)
    assert scenario_rules(scenario_of(game)) == rules

    with (tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = Game.objects.get(pk=import_game(tmp_path / "game.zip").game)
    assert rules_of(copy.current_turn().start_id) == rules
    assert public_rules(rules) == standard_ruleset() == rules_for(copy.current_turn())
