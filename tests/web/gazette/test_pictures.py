"""A picture is seen by those who can read the edition or the public page that shows it."""

from django.test import Client

from newdawn.engine.plot_state import PublicNews
from newdawn.hosting.player.pictures import store_picture
from tests.hosted import as_gm, as_player, make_game, make_world, play, seat
from tests.site import player_site
from tests.web.gazette.doors import make_public, visitor
from tests.writing.pictures import png


def seers(picture):
    game = picture.game
    clients = {"rival": player_site(game, "f3").client, "public": Client()}
    address = f"/games/{game.pk}/pictures/{picture.key}/"
    return {name for name, client in clients.items() if client.get(address).status_code == 200}


def test_a_lead_storys_picture_waits_for_its_edition_and_then_for_the_delay(game):
    picture = store_picture(game, None, png())
    make_public(game, delay=1)
    as_gm(game).put("editions/1/lead-story/", {"title": "Look", "text": f"![A map]({picture.address})"})
    assert seers(picture) == set()
    play(game)
    assert seers(picture) == {"rival"}
    play(game)
    assert seers(picture) == {"rival", "public"}
    as_gm(game).put("public-page/", {"enabled": False})
    assert seers(picture) == {"rival"}


def test_a_factions_picture_is_public_only_once_its_factbook_shows_it_there(game):
    picture = store_picture(game, seat(game), png())
    make_public(game, delay=1)
    as_player(game).post("conversations/", {"to": ["f2"], "text": f"![Plans]({picture.address})"})
    play(game)
    assert seers(picture) == set()
    as_player(game).put("profile/factbook/", {"text": f"![Plans]({picture.address})"})
    assert seers(picture) == {"rival"}
    play(game)
    assert seers(picture) == {"rival", "public"}


def test_the_plots_public_news_leads_its_months_edition_as_markdown(db):
    world = make_world()
    world.public_news = [PublicNews(1, "A comet", "It is **bright**.")]
    game = make_game(world=world)
    make_public(game)
    play(game, 2)
    first = visitor(game).open("?edition=1")
    assert (first.text(".story.first h3"), first.text(".story.first strong")) == ("A comet", "bright")
    assert "comet" not in visitor(game).open().source
