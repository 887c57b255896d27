import base64

from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from newdawn.games.models import Stream, Token
from tests.hosted import gm, make_user, play, seat


def page(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def test_every_page_loads_and_none_shows_a_seed(game, admin_client):
    play(game)
    Token.objects.issue(gm(game))
    shown = b""
    for model in filter(admin.site.is_registered, apps.get_models()):
        first_row = [page(model, "change", row.pk) for row in model._default_manager.all()[:1]]
        for url in [page(model, "changelist"), *first_row]:
            response = admin_client.get(url)
            assert response.status_code == 200, url
            shown += response.content

    assert game.current_turn().pk.encode() in shown
    for stream in Stream.objects.all():
        assert stream.seed.hex().encode() not in shown
        assert base64.b64encode(stream.seed) not in shown


def change_game(admin_client, game, **changes):
    seats = list(game.seats.all())
    form = {"name": game.name, "gms": [gm(game).pk], "zone": "UTC"}
    form |= {"seats-TOTAL_FORMS": len(seats), "seats-INITIAL_FORMS": len(seats)}
    for row, each in enumerate(seats):
        form |= {f"seats-{row}-id": each.pk, f"seats-{row}-user": each.user_id}
    return admin_client.post(page(type(game), "change", game.pk), form | changes)


def test_the_operator_can_reseat_a_game_and_set_its_schedule(game, admin_client):
    newcomer = make_user()
    change_game(admin_client, game, schedule="0 18 * * fri", **{"seats-0-user": newcomer.pk})
    game.refresh_from_db()
    assert (game.schedule, seat(game).user) == ("0 18 * * fri", newcomer)


def test_a_bad_schedule_is_explained(game, admin_client):
    assert b"is not a cron schedule" in change_game(admin_client, game, schedule="weekly").content


def test_a_player_cannot_be_given_two_seats(game, admin_client):
    response = change_game(admin_client, game, **{"seats-0-user": seat(game, "f2").user_id})
    assert response.status_code == 200
    assert seat(game).user != seat(game, "f2").user


def test_two_players_can_swap_seats(game, admin_client):
    first, second = seat(game, "f1").user, seat(game, "f2").user
    change_game(admin_client, game, **{"seats-0-user": second.pk, "seats-1-user": first.pk})
    assert (seat(game, "f1").user, seat(game, "f2").user) == (second, first)
