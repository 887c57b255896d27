"""Changing a nation's colour, flag and factbook. Its players may, and so may a GM, who is logged."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from django.http import Http404
from pydantic import BeforeValidator, StringConstraints

from newdawn.accounts.models import User
from newdawn.core import colours
from newdawn.core.schema import Schema
from newdawn.core.wording import series
from newdawn.factions.rules.colouring import like_the_sea, moved_apart, nearest_free, too_like
from newdawn.factions.rules.profile import Device, Pattern, Presentation
from newdawn.games.access import seats_in_play
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import Profile
from newdawn.hosting.nations.profiles import nations_of, presentations_of
from newdawn.hosting.notify.notices import announce, tell_gms
from newdawn.hosting.player.pictures import pictures_of
from newdawn.hosting.store.briefings import briefing_for
from newdawn.hosting.turns.audit_log import Kind, is_outsider, record
from newdawn.hosting.versions import require_unchanged
from newdawn.writing.models import Picture

FLAG_SIDE = 600
"""In pixels. A page scales a larger upload down to this."""


def _six_digits(value: object) -> object:
    """Reads a colour as people write one: in either case, with three digits or six, and the # left out."""
    if not isinstance(value, str):
        return value
    digits = value.strip().lower().removeprefix("#")
    return "#" + ("".join(each * 2 for each in digits) if len(digits) == 3 else digits)


Colour = Annotated[str, StringConstraints(pattern=colours.PATTERN), BeforeValidator(_six_digits)]
PictureKey = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+$", max_length=40)]


class ColourChoice(Schema):
    colour: Colour
    """Such as #d2561e."""


class FlagChoice(Schema):
    """A pattern and a device, on the nation's colour."""

    pattern: Pattern = "plain"
    pattern_colour: Colour | None = None
    """Null for black or white, whichever shows better."""
    device: Device = "none"
    device_colour: Colour | None = None
    """Null for black or white, whichever shows better."""


class ColourRefusedError(RefusedError):
    def __init__(self, like: str, suggestion: str | None) -> None:
        offer = f" The nearest that is free is {suggestion}." if suggestion else ""
        super().__init__(f"That colour is too like {like}.{offer}")
        self.suggestion = suggestion


def check_colour(seat: Seat, colour: str) -> None:
    """Raises ColourRefusedError if the colour could be mistaken for the sea or for another nation's.

    A neighbour is a nation whose land the seat has seen, so a refusal tells nothing that its map does not.
    """
    nations = nations_of(seat.game_id)
    if nations.pop(seat.faction).colour == colour:
        return
    others, neighbours = (
        {key: each.colour for key, each in nations.items()},
        _neighbours(seat) & nations.keys(),
    )
    rival = too_like(colour, others, neighbours)
    if rival or like_the_sea(colour):
        suggestion = nearest_free(colour, others.values(), [others[key] for key in neighbours])
        raise ColourRefusedError(f"that of {nations[rival].name}" if rival else "the sea", suggestion)


def _neighbours(seat: Seat) -> set[str]:
    turn = seat.game.turns.current().first()
    chart = briefing_for(turn, seat).nation.chart if turn else {}
    return {seen.owner for seen in chart.values() if seen.owner}


def set_colour(seat: Seat, choice: ColourChoice, *, by: User) -> None:
    # The lock keeps two nations from taking one colour at once.
    with locked_game(seat.game_id):
        check_colour(seat, choice.colour)
        _save(seat, "colour", by, colour=choice.colour)


def compose_flag(seat: Seat, choice: FlagChoice, *, by: User) -> None:
    with locked_game(seat.game_id):
        _save(seat, "flag", by, flag=choice.model_dump())


def set_flag_picture(seat: Seat, key: str | None, *, by: User) -> None:
    """Shows one of the seat's pictures as its flag or, with no key, the composed flag again."""
    with locked_game(seat.game_id):
        _save(seat, "flag", by, picture=own_picture(seat, key).key if key else "")


def own_picture(seat: Seat, key: str) -> Picture:
    if picture := pictures_of(seat.game, seat).filter(key=key).first():
        return picture
    raise Http404("You have no such picture.")


def write_factbook(seat: Seat, text: str, version: str | None, *, by: User) -> None:
    """Saves the factbook. Raises TextChangedError if the saved one is no longer of that version."""
    with locked_game(seat.game_id):
        require_unchanged(_latest(seat).factbook, text, version)
        _save(seat, "factbook", by, factbook=text)


def _latest(seat: Seat) -> Profile:
    return seat.profiles.order_by("version").last() or Profile(seat=seat, version=0)


def _save(seat: Seat, part: str, by: User, **values: object) -> None:
    if _write(seat, values):
        note_gm(seat, by, f"changed the {part} of {seat.name}")


def _write(seat: Seat, values: Mapping[str, object]) -> bool:
    """Saves the values in this month's row, and returns whether anything changed."""
    latest = _latest(seat)
    before = {name: getattr(latest, name) for name in ("colour", "flag", "picture", "factbook")}
    if (after := before | dict(values)) == before:
        return False
    month = seat.game.turns.current().values_list("number", flat=True).first() or 0
    seat.profiles.update_or_create(month=month, defaults=after | {"version": latest.version + 1})
    return True


def note_gm(seat: Seat, by: User, deed: str) -> None:
    """Logs what a GM did to a seat that they do not play, and tells the seat's players."""
    if is_outsider(by, seat):
        record(seat.game, by, Kind.NARRATIVE, f"{deed[0].upper()}{deed[1:]}.")
        if seat.user_id:
            announce(seat.game, f"{by} has {deed}.", seats=[seat])


def adopt_presentations(game: Game, presentations: Mapping[str, Presentation]) -> None:
    """Gives the seats of a locked game a scenario's colours, flags and factbooks.

    A colour that is too like another or the sea is moved to the nearest that is free, and the GMs are told.
    """
    seats = {seat.faction: seat for seat in seats_in_play(game)}
    wanted = {key: each.colour for key, each in presentations.items() if each.colour and key in seats}
    others = (each for key, each in presentations_of(game.pk).items() if key not in presentations)
    moved = moved_apart(wanted, [each.colour for each in others if each.colour], len(seats))
    for key in presentations.keys() & seats.keys():
        _write(
            seats[key], msgspec.to_builtins(presentations[key]) | {"colour": (wanted | moved).get(key, "")}
        )
    if moved:
        changes = series(f"{seats[key].name} has {colour} for {wanted[key]}" for key, colour in moved.items())
        tell_gms(game, f"The scenario had colours that were too like another or the sea, so {changes}.")
