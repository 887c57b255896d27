from django.test import Client

from newdawn.games.models import Game
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from newdawn.web.rulebook.views import CHAPTERS
from newdawn.web.ui.glossary import TERMS
from tests.hosted import gm, make_user
from tests.site import Page, Site, player_site


def test_anyone_can_read_every_chapter_and_every_term_has_its_place(db):
    pages = {key: Page(Client(), Client().get(f"/rules/{key}/")) for key in CHAPTERS}
    assert {page.status for page in pages.values()} == {200}
    places = [place.split("/") for place in TERMS.values()]
    assert [(key, anchor) for key, anchor in places if not pages[key].html.select(anchor)] == []
    assert Client().get("/rules/cheating/").status_code == 404


def test_a_games_rulebook_has_its_house_rules(db):
    choices = Choices(house_rules="[leaders]\ntuition = 777")
    game = open_game(Game(name="Thaw"), make_user("gm"), choices)
    site = Site(gm(game), f"/games/{game.pk}/")
    assert "Study costs 777 Wealth" in site.open("rules/leaders/").text()
    assert "777" not in site.open("/rules/leaders/").text()


def test_a_term_on_a_page_leads_to_the_games_own_rulebook(game):
    chapter = player_site(game).open("economy/").follow("#plan h2 a")
    assert chapter.path == f"/games/{game.pk}/rules/economy/"
