"""Leaders' portraits. One is seen by the leader's own nation, by a nation that holds them, and by the GM."""

from django.http import Http404
from msgspec import Struct

from newdawn.accounts.models import User
from newdawn.games.access import Access, seats_in_play
from newdawn.games.locking import locked_game
from newdawn.games.models import Seat
from newdawn.hosting.models import Portrait
from newdawn.hosting.nations.editing import note_gm, own_picture
from newdawn.hosting.store.briefings import briefing_for
from newdawn.writing.models import Picture

PORTRAIT_SIDE = 600
"""In pixels. A page scales a larger upload down to this."""


class Portraits(Struct):
    """The keys of the pictures: of your leaders and applicants by id, and of your prisoners by tag."""

    leaders: dict[str, str]
    prisoners: dict[str, str]


def portraits_of(game: str, faction: str) -> dict[str, str]:
    """Returns the key of each of a faction's portraits, by leader."""
    own = Portrait.objects.filter(seat__game=game, seat__faction=faction)
    return dict(own.values_list("leader", "picture__key"))


def prisoners_portraits(captor: Seat) -> dict[str, str]:
    """Returns the key of the portrait of each leader that a seat now holds, by tag."""
    turn = captor.game.current_turn()
    prisoners = briefing_for(turn, captor).nation.court.prisoners
    tags = {(each.faction, each.name): tag for tag, each in prisoners.items()}
    homes = seats_in_play(captor.game).filter(faction__in={faction for faction, _ in tags})
    shown = {}
    for home in homes.exclude(portraits=None):
        keys = portraits_of(home.game_id, home.faction)
        # A captor is never told a prisoner's id, so it is looked up in their own nation's briefing.
        for leader in briefing_for(turn, home).nation.court.leaders:
            tag = tags.get((home.faction, leader.name))
            if tag and leader.captor == captor.faction and leader.id in keys:
                shown[tag] = keys[leader.id]
    return shown


def shows_prisoner(picture: Picture, reader: Access | None) -> bool:
    """Returns whether the picture is the portrait of one of the reader's prisoners."""
    if not (reader and reader.seat and picture.portraits.exists()):
        return False
    return picture.key in prisoners_portraits(reader.seat).values()


def require_leader(seat: Seat, leader: str) -> None:
    if leader not in briefing_for(seat.game.current_turn(), seat).nation.court.people:
        raise Http404("You have no such leader.")


def set_portrait(seat: Seat, leader: str, key: str, *, by: User) -> None:
    """Gives a leader or an applicant one of the seat's pictures as a portrait."""
    require_leader(seat, leader)
    with locked_game(seat.game_id):
        Portrait.objects.update_or_create(
            seat=seat, leader=leader, defaults={"picture": own_picture(seat, key)}
        )
        note_gm(seat, by, f"changed a portrait of {seat.name}")


def remove_portrait(seat: Seat, leader: str, *, by: User) -> None:
    with locked_game(seat.game_id):
        if seat.portraits.filter(leader=leader).delete()[0]:
            note_gm(seat, by, f"removed a portrait of {seat.name}")
