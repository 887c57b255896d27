"""What a game's channel is told. It is made from the gazette and the seats, and never from a briefing."""

from newdawn.core.storage import digest
from newdawn.core.wording import series
from newdawn.engine.gazette.public import MapDetail
from newdawn.factions.models import Article
from newdawn.games.models import Game, Turn
from newdawn.hosting.discord.cards import Card, Paragraph, bullets
from newdawn.hosting.discord.map_picture import Owner, map_png
from newdawn.hosting.gazette.caching import cached
from newdawn.hosting.gazette.editions import edition_of
from newdawn.hosting.gazette.public_page import settings_of
from newdawn.hosting.gazette.public_views import version_at, view_at
from newdawn.hosting.nations.profiles import nations_of
from newdawn.hosting.store.briefings import rules_for
from newdawn.writing.markdown import excerpt, to_plain

LEAD_LENGTH, STORY_LENGTH = 1200, 500

_UNCOLOURED = "#8a8d9c"


def deadline_of(turn: Turn) -> Paragraph:
    """Say when the turn's orders close."""
    game, month = turn.game, turn.date
    if turn.state == Turn.State.FINISHED:
        return Paragraph("The game is over.")
    if turn.state != Turn.State.OPEN:
        return Paragraph(f"Orders for {month} are closed.")
    if game.paused:
        return Paragraph(f"The game is paused in {month}.")
    if turn.deadline is None:
        return Paragraph(f"{month} runs when {'all are ready' if game.runs_when_ready else 'the GM says'}.")
    early = " when all are ready, or at the latest" if game.runs_when_ready else ""
    return Paragraph(f"Orders for {month} close{early}", moment=turn.deadline)


def edition_card(game: Game, month: int, *, with_map: bool) -> Card:
    """Make the card of a published month, or raise Http404."""
    edition = edition_of(game, month, now=month + 1)
    paragraphs = [
        Paragraph(excerpt(each.text, STORY_LENGTH) if each.kind == "story" else each.text, each.title)
        for each in edition.headlines
    ]
    if lead := edition.lead:
        paragraphs.insert(0, Paragraph(excerpt(lead.text, LEAD_LENGTH), lead.title))
    if proclaimed := [f"{each.author}: {each.title}" for each in edition.proclamations]:
        paragraphs.append(bullets(proclaimed, "Proclaimed this month"))
    return Card(
        f"{game.name}: the gazette of {edition.date}",
        tuple(paragraphs),
        closing=deadline_of(game.current_turn()),
        path=f"/games/{game.pk}/gazette/?edition={month}",
        picture=map_of(game, month + 1) if with_map else None,
    )


def sample_edition(turn: Turn, *, with_map: bool) -> Card:
    """Make a card like an edition's, for the preview of a game that has none yet."""
    game, text = turn.game, "The month's headlines will stand here, under your lead story if you write one."
    picture = map_of(game, turn.number) if with_map else None
    return Card(f"{game.name}: the gazette of {turn.date}", (Paragraph(text),), picture=picture)


def news_card(game: Game, title: str, text: str = "") -> Card:
    turn = game.turns.current().first()
    paragraphs = (Paragraph(text),) if text else ()
    return Card(f"{game.name}: {title}", paragraphs, deadline_of(turn) if turn else None, _home(game))


def roll_card(game: Game, title: str, text: str) -> Card:
    return Card(f"{game.name}: {title}", (Paragraph(text),), path=_home(game))


def proclamation_card(game: Game, article: Article) -> Card:
    text = to_plain(article.text) if article.markdown else article.text
    title, path = f"{game.name}: {article.author.name} proclaims", f"/games/{game.pk}/gazette/"
    return Card(title, (Paragraph(text, article.title),), path=path)


def awaited_in(turn: Turn) -> list[str]:
    """Name the factions that are not ready. Whether one has saved any orders is its own secret."""
    ready = turn.sheets.filter(ready=True).values("seat")
    return [seat.name for seat in turn.game.seats.awaited().exclude(pk__in=ready)]


def awaited_card(turn: Turn) -> Card:
    names = awaited_in(turn)
    text = f"Not ready yet: {series(names)}." if names else "Everyone is ready."
    paragraphs = (Paragraph(text),) if turn.state == Turn.State.OPEN else ()
    return Card(f"{turn.game.name}: who is awaited", paragraphs, deadline_of(turn), _home(turn.game))


def map_shown(game: Game, month: int) -> tuple[int, MapDetail]:
    """Return the month and the detail of the best map that every player has as a month opens.

    That is the public page's, as late as the page is. Without one it is the old map, unless fog hides it.
    """
    page = settings_of(game)
    if (
        page.enabled
        and page.map != "none"
        and game.turns.standing().filter(number=month - page.delay).exists()
    ):
        return month - page.delay, page.map
    return month, "terrain" if view_at(game, month).old_map_is_known else "none"


def map_of(game: Game, now: int) -> bytes | None:
    month, detail = map_shown(game, now)
    if detail == "none":
        return None
    colours = {key: nation.colour for key, nation in nations_of(game.pk, month).items()}

    def draw() -> bytes:
        view = view_at(game, month, map=detail)
        assert view.map is not None
        owners = {
            key: Owner("" if each.role == "scavengers" else each.name, colours.get(key, _UNCOLOURED))
            for key, each in view.factions.items()
        }
        caption = view.calendar.date_name(month) if detail == "borders" else "The old map"
        return map_png(view.map, owners, rules_for(game.turns.standing().get(number=month)), caption)

    return cached(f"map-png/{game.pk}", f"{version_at(game, month)}/{detail}/{digest(colours)}", draw)


def _home(game: Game) -> str:
    return f"/games/{game.pk}/"
