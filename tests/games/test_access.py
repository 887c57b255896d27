import pytest
from django.http import Http404

from newdawn.games.access import access_to, games_of
from newdawn.games.models import Token
from tests.hosted import gm, make_game, make_user, seat


def token(user, **narrowing):
    return Token.objects.find(Token.objects.issue(user, **narrowing))


def test_only_a_hash_of_a_token_is_kept(game):
    secret = Token.objects.issue(gm(game))
    assert Token.objects.find(secret).user == gm(game)
    assert secret[3:] not in str(list(Token.objects.values()))
    assert Token.objects.find(Token.objects.get().digest) is None


def test_a_disabled_users_token_is_dead(game):
    secret = Token.objects.issue(gm(game))
    game.gms.update(is_active=False)
    assert Token.objects.find(secret) is None


def test_a_superuser_is_a_stranger_to_a_game(game, admin_user):
    with pytest.raises(Http404):
        access_to(game.pk, admin_user)


def test_a_games_token_opens_no_other_game(game):
    other = make_game()
    other.gms.add(gm(game))
    narrow = token(gm(game), game=game)

    assert set(games_of(gm(game))) == {game, other}
    assert list(games_of(gm(game), narrow)) == [game]
    with pytest.raises(Http404):
        access_to(other.pk, gm(game), narrow)


def test_a_gms_token_for_one_seat_is_only_that_seat(game):
    access = access_to(game.pk, gm(game), token(gm(game), seat=seat(game, "f2")))
    assert (access.is_gm, access.seat) == (False, seat(game, "f2"))
    with pytest.raises(Http404):
        access.seat_of("f1")


@pytest.mark.parametrize("narrowed", [True, False])
def test_a_replaced_players_token_is_dead(game, narrowed):
    former = seat(game).user
    secret = Token.objects.issue(former, seat=seat(game) if narrowed else None)
    game.seats.filter(faction="f1").update(user=make_user())
    with pytest.raises(Http404):
        access_to(game.pk, former, Token.objects.find(secret))


def test_a_seats_token_does_not_follow_its_user_to_another_seat(game):
    user = seat(game).user
    secret = Token.objects.issue(user, seat=seat(game))
    game.seats.filter(faction="f1").update(user=None)
    game.seats.filter(faction="f2").update(user=user)
    with pytest.raises(Http404):
        access_to(game.pk, user, Token.objects.find(secret))


def test_a_gm_picks_a_seat_by_id_or_name(game):
    access, second = access_to(game.pk, gm(game)), seat(game, "f2")
    assert access.seat_of("f2") == access.seat_of(second.name.upper()) == second


def test_another_games_turn_is_not_found(game):
    with pytest.raises(Http404):
        access_to(game.pk, gm(game)).turn(make_game().current_turn().pk)
