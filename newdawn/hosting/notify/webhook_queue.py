"""Queues posts for games' channels, and reports for players' webhooks. `discord.posting` sends them.

Each is queued in the transaction that it tells of, so there is one post or none.
"""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.utils import timezone

from newdawn.factions.models import Article
from newdawn.games.models import Game, Turn
from newdawn.hosting.models import GameChannel, Subscription, WebhookPost
from newdawn.hosting.notify.outbox import players_of

Kind = WebhookPost.Kind

MAX_WAITING = 200
"""For one destination. A script that rolls without end must not fill the queue."""


def queue_month(turn: Turn, following: Turn) -> None:
    """Queue the edition of a month that is being published, and the reports of those who want theirs."""
    game = turn.game
    if _channel(game, editions=True):
        _queue(game, Kind.EDITION, f"edition/{following.pk}", turn=turn)
        _note_told(following)
    # A bot may play thousands of months of a practice game.
    if not game.sandbox:
        wanted = Subscription.objects.filter(players_of(game.seats.filter(fallen=False)), report=True)
        for user in wanted.values_list("user", flat=True).distinct():
            _queue(game, Kind.REPORT, f"report/{following.pk}/{user}", turn=turn, user_id=user)


def queue_proclamation(game: Game, article: Article) -> None:
    if _channel(game, proclamations=True):
        _queue(game, Kind.PROCLAMATION, f"proclamation/{article.pk}", article=article)


def queue_deletion(game: Game, article: Article) -> None:
    """Queue the deletion of a proclamation's post, if Discord may have it. A full queue does not stop it."""
    if game.webhook_posts.filter(kind=Kind.PROCLAMATION, article=article, tries__gt=0).exists():
        about = {"kind": Kind.DELETION, "article": article}
        game.webhook_posts.get_or_create(occasion=f"deletion/{article.pk}", defaults=about)


def queue_roll(game: Game, title: str, text: str) -> None:
    """Queue a roll that has been shown to every player."""
    if _channel(game, rolls=True):
        _queue(game, Kind.ROLL, f"roll/{uuid4()}", title=title, text=text)


def queue_news(game: Game, title: str, text: str) -> None:
    """Queue something that every player has been told. The post ends with the deadline."""
    if _channel(game):
        _queue(game, Kind.NEWS, f"news/{uuid4()}", title=title, text=text)
        if turn := game.turns.current().first():
            _note_told(turn)


def queue_deadlines() -> None:
    """Queue each deadline that its channel has not been given, and who is awaited as one nears."""
    for channel in GameChannel.objects.filter(deadlines=True, webhook_fault=""):
        turn = Turn.objects.filter(game=channel.pk, state=Turn.State.OPEN).select_related("game").first()
        if turn is None:
            continue
        if channel.told != deadline_key(turn):
            # A turn that was published since the channel was read has given its own deadline.
            if _note_told(turn, told=channel.told):
                _queue(turn.game, Kind.DEADLINE, f"deadline/{uuid4()}", turn=turn)
        elif _is_near(turn, channel):
            _queue(turn.game, Kind.AWAITED, f"awaited/{deadline_key(turn)}", turn=turn)


def deadline_key(turn: Turn) -> str:
    """Return a text that changes when the turn's deadline is moved, lifted or paused."""
    when = "paused" if turn.game.paused else f"{turn.deadline.timestamp():.0f}" if turn.deadline else "none"
    return f"{turn.pk}/{when}"


def _is_near(turn: Turn, channel: GameChannel) -> bool:
    """A short turn is warned of half way through, and not as it opens with everyone awaited."""
    if turn.deadline is None or turn.game.paused:
        return False
    warning = min(timedelta(hours=channel.warning_hours), (turn.deadline - channel.told_at) / 2)
    return timedelta() < turn.deadline - timezone.now() <= warning


def _channel(game: Game, **wanted: bool) -> bool:
    return GameChannel.objects.filter(game=game, webhook_fault="", **wanted).exists()


def _note_told(turn: Turn, **unchanged: str) -> bool:
    channel = GameChannel.objects.filter(game=turn.game_id, **unchanged)
    return bool(channel.update(told=deadline_key(turn), told_at=timezone.now()))


def _queue(game: Game, kind: Kind, occasion: str, **about: Any) -> None:
    waiting = game.webhook_posts.filter(user=about.get("user_id"), state=WebhookPost.State.WAITING)
    if waiting.count() < MAX_WAITING:
        game.webhook_posts.get_or_create(occasion=occasion, defaults={"kind": kind, **about})
