"""What factions proclaim in the gazette, and their answers to each other."""

import re
from datetime import datetime

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from msgspec import Struct

from newdawn.core.schema import Markdown, Name, Schema
from newdawn.factions.models import Answer, Article, EarlierVersion
from newdawn.games.access import Access
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import Topic
from newdawn.hosting.notify import outbox, webhook_queue
from newdawn.writing.models import Picture

MAX_A_MONTH = 5
MAX_ANSWERS_A_MONTH = 20


class Proclamation(Schema):
    title: Name
    text: Markdown


class Answered(Struct):
    """An answer to a proclamation. Its text is Markdown, and is empty if it was taken down."""

    key: str
    faction: str
    author: str
    month: int
    text: str
    taken_down: bool
    printed: datetime


class Printed(Struct):
    """A proclamation with its answers.

    Its key is its month and its place in that month, as in `3-1`. `edited` is the month of its last change.
    """

    key: str
    month: int
    faction: str
    author: str
    title: str
    text: str
    markdown: bool
    """Otherwise its text is plain."""
    printed: datetime
    edited: int | None
    answers: list[Answered]


def proclaim(seat: Seat, proclamation: Proclamation) -> None:
    with locked_game(seat.game_id) as game:
        month = game.current_turn().number
        if seat.articles.filter(month=month).count() >= MAX_A_MONTH:
            raise RefusedError(f"The gazette prints at most {MAX_A_MONTH} pieces a month from one faction.")
        made = seat.articles.create(
            month=month, title=proclamation.title, text=proclamation.text, markdown=True
        )
        webhook_queue.queue_proclamation(game, made)


def edit(seat: Seat, key: str, proclamation: Proclamation) -> None:
    """Replace one of the seat's own proclamations, and mark it as edited if that changes it."""
    with locked_game(seat.game_id) as game:
        article = _require(game, key)
        if article.author_id != seat.pk:
            raise RefusedError("Only the faction that made a proclamation can edit it.")
        if (article.title, article.text) != (proclamation.title, proclamation.text):
            month = game.current_turn().number
            if (article.edited or article.month) < month:
                article.earlier_versions.create(
                    title=article.title, text=article.text, markdown=article.markdown, edited=article.edited
                )
            article.title, article.text, article.markdown = proclamation.title, proclamation.text, True
            article.edited = month
            article.save()


def answer(seat: Seat, key: str, text: str) -> None:
    with locked_game(seat.game_id) as game:
        article, month = _require(game, key), game.current_turn().number
        if seat.answers.filter(month=month).count() >= MAX_ANSWERS_A_MONTH:
            raise RefusedError(
                f"The gazette prints at most {MAX_ANSWERS_A_MONTH} answers a month from one faction."
            )
        made = article.answers.create(author=seat, month=month, text=text, markdown=True)
        if (author := article.author) != seat:
            news = f"{seat.name} has answered a proclamation of {author.name}."
            readers, page = outbox.players_of([author]), f"play/{author.faction}/proclamations/{key}/"
            outbox.post(readers, Topic.MESSAGE, f"answer/{made.pk}", game, "an answer", news, page)


def of_month(game: Game, month: int, as_of: int | None = None) -> list[Printed]:
    """Return a month's proclamations, oldest first, as they read when the month `as_of` ended."""
    articles = (
        _standing(game.pk, as_of).filter(month=month).order_by("pk").prefetch_related("earlier_versions")
    )
    return [_printed(each, as_of) for each in _in_full(articles)]


def latest(game: Game, count: int) -> list[Printed]:
    return [_printed(each) for each in _in_full(_standing(game.pk))[:count]]


def by_key(game: Game, key: str) -> Printed:
    return _printed(_in_full(_standing(game.pk)).get(pk=_require(game, key).pk))


def find_article(game: Game, key: str) -> Article | None:
    if not (found := re.fullmatch(r"([0-9]{1,9})-([1-9][0-9]{0,8})", key)):
        return None
    month, place = map(int, found.groups())
    articles = Article.objects.filter(author__game=game, month=month).order_by("pk")
    return next((each for each in articles[place - 1 : place] if not each.taken_down), None)


def find_answer(game: Game, key: str) -> Answer | None:
    found = re.fullmatch(r"(.+)-([1-9][0-9]{0,8})", key)
    if not (found and (article := find_article(game, found[1]))):
        return None
    place = int(found[2])
    return next((each for each in article.answers.all()[place - 1 : place] if not each.taken_down), None)


def shows(picture: Picture, reader: Access | None) -> bool:
    """Return whether a proclamation or an answer shows the picture. Everyone in the game reads those."""
    return reader is not None and shows_as_of(picture, None)


def shows_as_of(picture: Picture, month: int | None) -> bool:
    """Return whether the picture is in a proclamation or an answer that `of_month` gives as of a month."""
    articles, shown = _standing(picture.game_id, month), picture.shown_by("text", author="author")
    answers = Answer.objects.filter(Q() if month is None else Q(month__lte=month), article__in=articles)
    ever = articles.filter(shown | picture.shown_by("earlier_versions__text", author="author")).distinct()
    is_in_article = any(picture.address in _version(each, month).text for each in ever)
    return is_in_article or answers.filter(shown).exists()


def _require(game: Game, key: str) -> Article:
    if article := find_article(game, key):
        return article
    raise Http404("There is no such proclamation.")


def _standing(game_id: str, as_of: int | None = None) -> QuerySet[Article]:
    articles = Article.objects.filter(author__game=game_id, taken_down=False)
    return articles if as_of is None else articles.filter(month__lte=as_of)


def _version(article: Article, as_of: int | None) -> Article | EarlierVersion:
    """Return the last version of a proclamation that was written no later than the month."""
    if as_of is None or (article.edited or 0) <= as_of:
        return article
    return [each for each in article.earlier_versions.all() if (each.edited or 0) <= as_of][-1]


def _in_full(articles: QuerySet[Article]) -> QuerySet[Article]:
    """Those that were taken down keep their places, so that no key comes to mean another proclamation."""
    so_far = Article.objects.filter(
        author__game=OuterRef("author__game"), month=OuterRef("month"), pk__lte=OuterRef("pk")
    )
    place = Subquery(so_far.order_by().values("month").annotate(count=Count("pk")).values("count"))
    return articles.annotate(place=place).select_related("author").prefetch_related("answers__author")


def _printed(article: Article, as_of: int | None = None) -> Printed:
    key = f"{article.month}-{article.place}"  # type: ignore[attr-defined]
    answers = [
        Answered(
            f"{key}-{place}",
            each.author.faction,
            each.author.name,
            each.month,
            each.text,
            each.taken_down,
            each.created,
        )
        for place, each in enumerate(article.answers.all(), 1)
        if as_of is None or each.month <= as_of
    ]
    version = _version(article, as_of)
    return Printed(
        key=key,
        month=article.month,
        faction=article.author.faction,
        author=article.author.name,
        title=version.title,
        text=version.text,
        markdown=version.markdown,
        printed=article.created,
        edited=version.edited,
        answers=answers,
    )
