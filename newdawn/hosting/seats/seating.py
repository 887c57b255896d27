"""Who plays, runs, watches and referees a game. `by` is who did it, or None for the server."""

from django.db.models import QuerySet

from newdawn.accounts.models import User
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.players import PLAYERS
from newdawn.games.locking import locked_game
from newdawn.games.models import Application, Game, Invitation, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.turns.audit_log import Kind, proclaim, record
from newdawn.hosting.turns.consequences import of_unseating, warn
from newdawn.hosting.turns.lifecycle import run_if_ready
from newdawn.hosting.turns.seat_sync import empty


def seat_player(seat: Seat, user: User, *, by: User | None, bot: bool = False) -> Seat:
    """Give a seat to a user.

    Whoever played it before loses it. Their saved orders stay, for the GM to keep or clear.
    """
    with locked_game(seat.game_id) as game:
        seat = Seat.every.get(pk=seat.pk)
        if seat.kind == Seat.Kind.GONE:
            raise RefusedError(f"The seat of {seat.name} is no longer in the game.")
        seat.co_players.remove(user)
        _require_unseated(game, user)
        warn(of_unseating(seat))
        replaced = f", in place of {seat.user}" if seat.user else ""
        empty(seat)
        turn = game.turns.current().first()
        seat.user, seat.bot, seat.computer, seat.kind = user, bot, "", Seat.Kind.PLAYABLE
        seat.since = turn.number if turn else 0
        seat.save()
        _admit(game, user)
        who = f"The bot {user}" if bot else str(user)
        proclaim(game, by, Kind.SEATS, f"{who}{_also_gm(game, user)} now plays {seat.name}{replaced}.")
    return seat


def vacate(
    seat: Seat,
    *,
    by: User | None,
    computer: str = "",
    difficulty: Difficulty = DEFAULT_DIFFICULTY,
    why: str = "",
) -> Seat:
    """Take a seat from its players.

    With a `computer` strategy the seat is that strategy's. Otherwise it is free, and has a caretaker.
    """
    require_strategy(computer)
    with locked_game(seat.game_id) as game:
        seat = Seat.every.get(pk=seat.pk)
        warn(of_unseating(seat))
        left = f"{seat.user} no longer plays {seat.name}{why}. " if seat.user else ""
        empty(seat)
        seat.computer, seat.difficulty = computer, difficulty
        seat.save()
        played = f"The computer plays {seat.name} ({computer}, {difficulty})."
        now = played if computer else f"The seat of {seat.name} is free."
        (proclaim if seat.kind == Seat.Kind.PLAYABLE else record)(game, by, Kind.SEATS, left + now)
    return seat


def mark_bot(seat: Seat, bot: bool, *, by: User) -> None:
    with locked_game(seat.game_id) as game:
        if game.seats.filter(pk=seat.pk).exclude(user=None).exclude(bot=bot).update(bot=bot):
            proclaim(game, by, Kind.SEATS, f"A {'bot' if bot else 'person'} plays {seat.name}.")


def add_co_player(seat: Seat, user: User, *, by: User) -> None:
    with locked_game(seat.game_id) as game:
        if not game.seats.filter(pk=seat.pk).exclude(user=None).exists():
            raise RefusedError(f"The seat of {seat.name} has no player to share it with.")
        _require_unseated(game, user)
        seat.co_players.add(user)
        _admit(game, user)
        proclaim(game, by, Kind.SEATS, f"{user}{_also_gm(game, user)} is now a co-player of {seat.name}.")


def remove_co_player(seat: Seat, user: User, *, by: User) -> None:
    with locked_game(seat.game_id) as game:
        if not seat.co_players.filter(pk=user.pk).exists():
            raise RefusedError(f"{user} is not a co-player of {seat.name}.")
        if (seat := game.seats.get(pk=seat.pk)).has_deputy(user):
            dismiss_deputy(seat, by=by)
            _run_without_them(game)
            return
        seat.co_players.remove(user)
        seat.tokens.filter(user=user).delete()
        proclaim(game, by, Kind.SEATS, f"{user} is no longer a co-player of {seat.name}.")
        _revoke(game, seat.invitations.all(), by)


def seat_deputy(seat: Seat, user: User) -> None:
    """Let the friend who was asked play a seat whose holder is away. The game must be locked."""
    require_fit_deputy(seat, user)
    seat.away = Seat.Away.DEPUTY
    seat.save()
    seat.co_players.add(user)
    seat.past_deputies.add(user)
    _admit(seat.game, user)
    text = f"{user}{_also_gm(seat.game, user)} now plays {seat.name} as a deputy."
    proclaim(seat.game, user, Kind.SEATS, text)


def require_fit_deputy(seat: Seat, user: User) -> None:
    """Refuse anyone who knows, or may know, the secrets of another faction. A GM knows them all anyway."""
    game = seat.game
    _require_unseated(game, user)
    is_trusted = game.gms.contains(user) or seat.past_deputies.contains(user)
    if not is_trusted and game.applications.filter(user=user).exists():
        raise RefusedError(f"{user} has been in this game or applied to it, and so cannot be a deputy.")


def dismiss_deputy(seat: Seat, *, by: User | None) -> None:
    """Take a seat from its deputy, if it has one, and leave it to the caretaker. The game must be locked."""
    game, deputy = seat.game, seat.deputy
    if deputy and seat.has_deputy(deputy):
        seat.co_players.remove(deputy)
        (seat.tokens if game.gms.contains(deputy) else game.tokens).filter(user=deputy).delete()
        seat.away = Seat.Away.CARETAKER
        proclaim(game, by, Kind.SEATS, f"{deputy} no longer plays {seat.name} as a deputy.")
    seat.deputy, seat.deputy_reads_messages = None, False
    seat.save()


def leave(game: Game, user: User) -> None:
    """Give up a seat, a share in one, or a spectator's place. A GM stays a GM."""
    with locked_game(game.pk) as game:
        game.spectators.remove(user)
        seat = game.seats.played_by(user).first()
        if seat and seat.user_id != user.pk:
            remove_co_player(seat, user, by=user)
        elif seat:
            vacate(seat, by=user)
            _run_without_them(game)


def _run_without_them(game: Game) -> None:
    if game.started:
        run_if_ready(game.current_turn())


def add_gm(game: Game, user: User, *, by: User) -> None:
    with locked_game(game.pk) as game:
        _require_shared(game)
        if game.referee_id == user.pk:
            raise RefusedError(f"{user} is the referee, who cannot also be a GM.")
        if seat := game.seats.played_by(user).first():
            warn([f"{user}, who plays {seat.name}, will be able to read every rival's orders and secrets."])
        game.gms.add(user)
        game.spectators.remove(user)
        plays = f", who plays {seat.name}," if seat else ""
        proclaim(game, by, Kind.SEATS, f"{user}{plays} is now a GM, and can see every secret.")


def remove_gm(game: Game, user: User, *, by: User) -> None:
    with locked_game(game.pk) as game:
        if not game.gms.exclude(pk=user.pk).exists():
            raise RefusedError("A game needs a GM. Add another first.")
        if user == by:
            warn(["You will lose this console, and only another GM can let you back."])
        game.gms.remove(user)
        _remember(game, user)
        proclaim(game, by, Kind.SEATS, f"{user} is no longer a GM.")
        # A GM is shown every link, whoever made it.
        _revoke(game, game.invitations.all(), by)


def add_spectator(game: Game, user: User, *, by: User) -> None:
    with locked_game(game.pk) as game:
        _require_shared(game)
        if game.seats.played_by(user).exists() or game.gms.filter(pk=user.pk).exists():
            raise RefusedError(f"{user} is already in this game.")
        game.spectators.add(user)
        record(game, by, Kind.SEATS, f"{user} is now a spectator.")


def remove_spectator(game: Game, user: User, *, by: User) -> None:
    with locked_game(game.pk) as game:
        game.spectators.remove(user)
        record(game, by, Kind.SEATS, f"{user} is no longer a spectator.")
        _revoke(game, game.invitations.filter(role=Invitation.Role.SPECTATOR), by)


def name_referee(game: Game, user: User | None, *, by: User) -> None:
    with locked_game(game.pk) as game:
        if user:
            _require_shared(game)
            if game.seats.played_by(user).exists() or game.gms.filter(pk=user.pk).exists():
                raise RefusedError(f"{user} plays or runs this game, and a referee must do neither.")
            _remember(game, user)
        game.referee = user
        game.save(update_fields=["referee"])
        proclaim(game, by, Kind.SEATS, f"{user} is the referee." if user else "The game has no referee.")


def require_strategy(strategy: str) -> None:
    if strategy and strategy not in PLAYERS:
        raise RefusedError(f"No computer player is called {strategy}. There are: {', '.join(PLAYERS)}.")


def _revoke(game: Game, links: QuerySet[Invitation], by: User) -> None:
    """For the links by which somebody who was removed could come back."""
    if count := sum(link.is_live for link in links):
        record(game, by, Kind.SEATS, f"Invitation links that were revoked as a result: {count}.")
    links.delete()


def _admit(game: Game, user: User) -> None:
    game.spectators.remove(user)
    _remember(game, user)


def _remember(game: Game, user: User) -> None:
    """However they came by this game's secrets, an approved application is what remembers it."""
    game.applications.update_or_create(user=user, defaults={"state": Application.State.APPROVED})


def _require_unseated(game: Game, user: User) -> None:
    if not game.gms.filter(pk=user.pk).exists():
        _require_shared(game)
    if game.referee_id == user.pk:
        raise RefusedError(f"{user} is the referee, who can hold no faction.")
    if held := game.seats.played_by(user).first():
        raise RefusedError(f"{user} already plays {held.name} in this game.")


def _require_shared(game: Game) -> None:
    if game.sandbox:
        raise RefusedError("A practice game is for one user alone.")


def _also_gm(game: Game, user: User) -> str:
    return ", who is also a GM," if game.gms.filter(pk=user.pk).exists() else ""
