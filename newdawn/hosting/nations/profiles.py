"""Reading nations' colours, flags and factbooks. Everyone who may see the game may see them."""

from collections.abc import Collection, Mapping

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Left
from django.http import Http404
from msgspec import Struct

from newdawn.factions.rules.colouring import colours_of, number_of
from newdawn.factions.rules.profile import Flag, Presentation, default_flag
from newdawn.games.access import Access
from newdawn.games.models import Seat
from newdawn.hosting.models import Profile
from newdawn.hosting.versions import text_version
from newdawn.writing.models import Picture


class NationSummary(Struct):
    """A nation's name, colour and flag. `picture` is the key of an uploaded flag, which pages show first."""

    faction: str
    name: str
    fallen: bool
    colour: str
    flag: Flag
    picture: str | None


class NationProfile(NationSummary):
    """A nation with its factbook, which is Markdown. `version` changes whenever the factbook does."""

    factbook: str
    version: str


def in_force(games: Collection[str], month: int | None = None) -> QuerySet[Profile]:
    """Returns each seat's latest profile, or the latest that was saved no later than the month."""
    rows = Profile.objects.all() if month is None else Profile.objects.filter(month__lte=month)
    later = rows.filter(seat=OuterRef("seat"), version__gt=OuterRef("version"))
    return rows.filter(~Exists(later), seat__game__in=games)


def nations_of(game: str, month: int | None = None) -> dict[str, NationSummary]:
    """Returns a game's nations by id. With a month, the colours and flags are as they were then."""
    return nations_in([game], month).get(game, {})


def nations_in(games: Collection[str], month: int | None = None) -> dict[str, dict[str, NationSummary]]:
    """Returns the nations of several games, in two queries however many there are."""
    stored = Picture.objects.filter(seat=OuterRef("seat"), key=OuterRef("picture")).values("key")
    profiles = in_force(games, month).defer("factbook").annotate(stored_picture=Subquery(stored))
    rows = {row.seat_id: row for row in profiles}
    pictures = {row.seat_id: row.stored_picture for row in profiles}
    seats: dict[str, list[Seat]] = {}
    for seat in Seat.every.filter(game__in=games).exclude(kind=Seat.Kind.GONE):
        seats.setdefault(seat.game_id, []).append(seat)
    return {game: _summaries(each, rows, pictures) for game, each in seats.items()}


def _summaries(
    seats: list[Seat], rows: Mapping[int, Profile], pictures: Mapping[int, str | None]
) -> dict[str, NationSummary]:
    seats.sort(key=lambda seat: number_of(seat.faction))
    saved = {seat.faction: rows.get(seat.pk) for seat in seats}
    colours = colours_of(saved, {key: row.colour for key, row in saved.items() if row and row.colour})
    return {
        key: NationSummary(
            key, seat.name, seat.fallen, colours[key], _flag(row) or default_flag(key), pictures.get(seat.pk)
        )
        for seat, (key, row) in zip(seats, saved.items(), strict=True)
    }


def _flag(row: Profile | None) -> Flag | None:
    return msgspec.convert(row.flag, Flag | None) if row else None


def profiles_of(game: str, month: int | None = None) -> dict[str, NationProfile]:
    """Returns every nation with its factbook. With a month, all but the names are as they were then."""
    texts = dict(in_force([game], month).values_list("seat__faction", "factbook"))
    return {key: _with_text(each, texts.get(key, "")) for key, each in nations_of(game, month).items()}


def profile_of(game: str, faction: str) -> NationProfile:
    """Returns one nation with its factbook, or raises Http404."""
    if (nation := nations_of(game).get(faction)) is None:
        raise Http404("This game has no faction with that id.")
    text = in_force([game]).filter(seat__faction=faction).values_list("factbook", flat=True).first()
    return _with_text(nation, text or "")


def _with_text(nation: NationSummary, text: str) -> NationProfile:
    return NationProfile(**msgspec.structs.asdict(nation), factbook=text, version=text_version(text))


def presentations_of(game: str) -> dict[str, Presentation]:
    """Returns what each nation has chosen, for a scenario. One that has chosen nothing is left out."""
    chosen = {row.seat.faction: _presentation(row) for row in in_force([game]).select_related("seat")}
    return {key: each for key, each in chosen.items() if each != Presentation()}


def presentation_of(game: str, faction: str) -> Presentation:
    return _presentation(in_force([game]).filter(seat__faction=faction).first() or Profile())


def _presentation(row: Profile) -> Presentation:
    return Presentation(row.colour or None, _flag(row), row.factbook)


def factbook_openings(game: str) -> dict[str, str]:
    """Returns enough of each factbook for an excerpt, by faction."""
    return dict(in_force([game]).values_list("seat__faction", Left("factbook", 1500)))


def is_on_show(picture: Picture, month: int | None = None) -> bool:
    """Returns whether the picture is its owner's flag or in its factbook, now or as of a month."""
    shown = Q(picture=picture.key) | Q(factbook__contains=picture.address)
    return in_force([picture.game_id], month).filter(shown, seat__in=[picture.seat_id]).exists()


def shows_profile(picture: Picture, reader: Access | None) -> bool:
    return reader is not None and is_on_show(picture)
