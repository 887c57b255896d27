from datetime import timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from newdawn.engine.orders.parsing import read_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.games.access import access_to, games_of
from newdawn.games.models import Application, Game, Invitation, Seat, Token
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.review import clear_orders
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.player.orders import saved_orders, set_ready, submit_orders
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.setup import naming, new_game
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.starting import start_game, start_solo
from newdawn.hosting.store.briefings import briefing_for
from tests.hosted import Api, gm, logged, make_game, make_user, news, play, seat, send, work

Role = Invitation.Role


def lobby(factions=2, **settings):
    return new_game.open_game(Game(name="Lobby", **settings), make_user("gm"), Choices(factions=factions))


def is_out(game, user):
    try:
        access_to(game.pk, user, onlookers=True)
    except Http404:
        return True
    return False


def test_a_game_waits_in_the_lobby_and_starts_with_its_players_names(db):
    game, user = lobby(), make_user()
    joining.accept(joining.invite(game, by=gm(game)).code, user)
    naming.found_faction(seat(game), "River Towns")
    with pytest.raises(RefusedError, match="is taken"):
        naming.found_faction(seat(game, "f2"), "river towns")
    with pytest.raises(Http404, match="not started"):
        access_to(game.pk, user).turn()

    game = start_game(game, by=gm(game))

    assert briefing_for(game.current_turn(), access_to(game.pk, user).seat).nation.name == "River Towns"
    with pytest.raises(RefusedError, match="already started"):
        start_game(game, by=gm(game))


def test_fewer_factions_never_cost_a_player_their_seat(db):
    game = lobby(3)
    seating.seat_player(seat(game, "f2"), make_user(), by=gm(game))
    new_game.change_choices(game, Choices(factions=2), by=gm(game))
    with pytest.raises(RefusedError, match="would be lost"):
        new_game.change_choices(game, Choices(factions=1), by=gm(game))
    assert (game.seats.count(), Game.objects.get().setup["factions"]) == (2, 2)


def test_a_solo_game_deals_the_strategies_runs_when_ready_and_admits_nobody(db):
    user = make_user()
    game = start_solo(user, Choices(factions=3))
    assert [each.computer for each in game.seats.all()] == ["", "builder", "conqueror"]

    set_ready(game.current_turn(), seat(game), True)
    work()

    assert game.current_turn().number == 2
    with pytest.raises(RefusedError, match="one user alone"):
        joining.invite(game, by=user)
    with pytest.raises(RefusedError, match="one user alone"):
        seating.seat_player(seat(game, "f2"), make_user(), by=user)


def test_an_invitation_is_used_up_or_runs_out(db):
    game = lobby(3)
    once, stale = joining.invite(game, by=gm(game)), joining.invite(game, by=gm(game))
    joining.accept(once.code, make_user())
    Invitation.objects.filter(pk=stale.pk).update(expires=timezone.now() - timedelta(seconds=1))
    for invitation in (once, stale):
        with pytest.raises(Http404):
            joining.accept(invitation.code, make_user())


def test_a_seat_kept_for_an_invitation_goes_to_nobody_else(db):
    game, guest = lobby(admission="open"), make_user()
    kept = joining.invite(game, by=gm(game), seat=seat(game))
    assert joining.join(game, make_user()).faction == "f2"
    with pytest.raises(RefusedError, match="is taken"):
        joining.join(game, make_user())
    joining.accept(kept.code, guest, bot=True)
    assert (seat(game).user, seat(game).bot) == (guest, True)


def test_an_application_waits_for_the_gm(db):
    game, first, second = lobby(admission="application"), make_user(), make_user()
    assert list(joining.listed_games()) == [game]
    wanted, unwanted = joining.join(game, first, message="Hello"), joining.join(game, second)
    assert is_out(game, first)

    joining.approve(wanted, by=gm(game))
    joining.decline(unwanted, by=gm(game))

    assert (seat(game).user, is_out(game, second)) == (first, True)
    with pytest.raises(RefusedError, match="declined"):
        joining.join(game, second)


def test_a_game_by_invitation_is_not_listed_or_joined(db):
    game = lobby()
    assert not joining.listed_games()
    with pytest.raises(RefusedError):
        joining.join(game, make_user())


def test_a_former_player_cannot_walk_into_another_seat_with_what_they_know(game):
    Game.objects.update(admission="open")
    user = make_user()
    seating.seat_player(seat(game), user, by=gm(game))
    seating.leave(game, user)
    assert isinstance(joining.join(game, user), Application)
    assert is_out(game, user)


def test_a_link_with_uses_left_does_not_let_a_player_back_in_or_into_another_seat(game):
    by, user = gm(game), make_user()
    for faction in ("f1", "f2"):
        seating.vacate(seat(game, faction), by=by)
    link = joining.invite(game, by=by, uses=5)
    joining.accept(link.code, user)
    seating.leave(game, user)

    with pytest.raises(RefusedError, match="Ask the GM for a seat"):
        joining.accept(link.code, user)

    assert (is_out(game, user), game.invitations.get().uses_left) == (True, 4)
    joining.accept(joining.invite(game, by=by, seat=seat(game, "f2")).code, user)
    assert seat(game, "f2").user == user


def test_a_former_gm_or_referee_cannot_walk_into_a_seat_with_what_they_know(game):
    Game.objects.update(admission="open")
    by, other_gm, referee = gm(game), make_user(), make_user()
    seating.vacate(seat(game), by=by)
    seating.add_gm(game, other_gm, by=by)
    seating.remove_gm(game, other_gm, by=by)
    seating.name_referee(game, referee, by=by)
    seating.name_referee(game, None, by=by)

    for user in (other_gm, referee):
        assert isinstance(joining.join(game, user), Application)
        assert is_out(game, user)


def test_a_co_player_shares_the_seat_until_its_holder_goes(game):
    holder, friend = seat(game).user, make_user()
    with pytest.raises(RefusedError):
        joining.invite(game, by=holder, role=Role.CO_PLAYER, seat=seat(game, "f2"))
    joining.accept(joining.invite(game, by=holder, role=Role.CO_PLAYER, seat=seat(game)).code, friend)
    assert (access_to(game.pk, friend).seat, list(games_of(friend))) == (seat(game), [game])
    with pytest.raises(RefusedError, match="already plays"):
        seating.seat_player(seat(game, "f2"), friend, by=gm(game))

    seating.vacate(seat(game), by=gm(game))

    assert is_out(game, friend)


def test_a_replacement_reads_the_past_and_the_former_player_nothing(game):
    former, heir = seat(game).user, make_user()
    old = Api(game, former, seat=seat(game))
    first = play(game)

    seating.seat_player(seat(game), heir, by=gm(game))

    assert Api(game, heir).get(f"turns/{first.pk}/briefing/").json()["month"] == 1
    assert Api(game, former).get(f"turns/{first.pk}/briefing/").status_code == 404
    assert old.get().status_code == 401
    assert not Token.objects.filter(seat=seat(game))


def test_a_spectator_passes_only_the_doors_made_for_onlookers(game):
    watcher = make_user()
    joining.accept(joining.invite(game, by=gm(game), role=Role.SPECTATOR).code, watcher)
    play(game)
    access = access_to(game.pk, watcher, onlookers=True)
    assert access.is_onlooker
    assert not notices_for(access).exclude(seat=None)
    with pytest.raises(Http404):
        access_to(game.pk, watcher)
    with pytest.raises(Http404):
        access.seat_of("f1")


def test_a_game_keeps_a_gm_and_a_removed_gms_links_die(game):
    first, second = gm(game), make_user()
    with pytest.raises(RefusedError, match="needs a GM"):
        seating.remove_gm(game, first, by=first)
    joining.accept(joining.invite(game, by=first, role=Role.GM).code, second)
    way_back = joining.invite(game, by=first, role=Role.GM)

    seating.remove_gm(game, first, by=second)

    assert is_out(game, first)
    with pytest.raises(Http404):
        joining.accept(way_back.code, first)


@pytest.mark.parametrize(
    ("role", "remove"),
    [
        (Role.GM, seating.remove_gm),
        (Role.SPECTATOR, seating.remove_spectator),
        (Role.CO_PLAYER, lambda game, user, by: seating.remove_co_player(seat(game), user, by=by)),
    ],
)
def test_the_link_that_let_somebody_in_does_not_let_them_back(game, role, remove):
    by, user = gm(game), make_user()
    link = joining.invite(game, by=by, role=role, seat=seat(game), uses=5)
    joining.accept(link.code, user)
    remove(game, user, by=by)
    with pytest.raises(Http404):
        joining.accept(link.code, user)
    assert is_out(game, user)


def test_a_removed_gm_cannot_use_a_players_link_that_the_console_showed_them(game):
    by, other = gm(game), make_user()
    seating.add_gm(game, other, by=by)
    link = joining.invite(game, by=seat(game).user, role=Role.CO_PLAYER, seat=seat(game))
    seating.remove_gm(game, other, by=by)
    with pytest.raises(Http404):
        joining.accept(link.code, other)


def test_a_token_that_only_reads_is_shown_no_link_into_its_seat(game):
    holder = seat(game).user
    code = Api(game, holder).post("seat/invitations/").json()["code"]
    assert [each["code"] for each in Api(game, holder).get("seat/").json()["invitations"]] == [code]
    assert Api(game, holder, read_only=True).get("seat/").json()["invitations"] == []


def test_the_referee_holds_no_faction(game):
    referee = make_user()
    for insider in (seat(game).user, gm(game)):
        with pytest.raises(RefusedError, match="must do neither"):
            seating.name_referee(game, insider, by=gm(game))
    seating.name_referee(game, referee, by=gm(game))
    with pytest.raises(RefusedError, match="can hold no faction"):
        seating.seat_player(seat(game), referee, by=gm(game))
    assert not Seat.objects.played_by(referee)


def test_a_removed_players_parting_gift_is_there_for_the_gm_to_clear(game):
    turn, iron = game.current_turn(), world_before(game.current_turn()).nations["f1"].economy.stocks["iron"]
    gift = send(game, f'give "{seat(game, "f2").name}" {iron} iron').orders
    set_ready(turn, seat(game), True)

    seating.vacate(seat(game), by=gm(game))
    assert saved_orders(turn, seat(game)) == list(gift)
    clear_orders(turn, seat(game), by=gm(game))
    play(game)

    told = briefing_for(game.current_turn(), seat(game, "f2")).report.events
    assert "gift_received" not in [event.kind for event in told]


def test_everyone_is_told_when_a_gm_also_plays(game):
    seating.seat_player(seat(game), gm(game), by=gm(game))
    assert "who is also a GM" in news(game, "f2")[-1]


def test_a_rerun_does_not_count_a_missed_turn_twice_nor_a_newcomers_first(db):
    game = make_game(absence_limit=2)
    roll_back(play(game), "Again", reopen=True)
    play(game)
    assert not seat(game).away
    seating.seat_player(seat(game), make_user(), by=gm(game))
    play(game, 2)
    assert [each.away for each in game.seats.all()] == ["", "caretaker", "caretaker"]


def test_the_computer_plays_the_scavengers_unless_the_gm_has(db):
    game = make_game(humans=2, world=new_world(standard_ruleset(), 1, ["Red", "Blue"]))
    scavengers = access_to(game.pk, gm(game)).seat_of("f3")
    assert (scavengers.kind, game.seats.count()) == ("extra", 2)
    first = play(game)
    assert list(first.sheets.values_list("seat", flat=True)) == [scavengers.pk]

    submit_orders(game.current_turn(), scavengers, read_text("stance B1 evade"), by=gm(game))

    assert len(saved_orders(play(game), scavengers)) == 1
    assert world_before(game.current_turn()).nations["f3"].forces.batches["B1"].stance == "evade"
    assert f"Changed the orders of {scavengers.name}." in logged(game)
