"""Sends the webhook posts that are due. Celery calls it on the background queue, apart from any turn."""

import logging
from contextlib import suppress
from time import monotonic
from typing import Annotated

import httpx
import msgspec
from django.db.models import Min, QuerySet
from django.utils import timezone

from newdawn.games.models import Turn
from newdawn.hosting.discord import public_cards
from newdawn.hosting.discord.cards import Card
from newdawn.hosting.discord.seat_cards import report_card
from newdawn.hosting.models import GameChannel, Subscription, WebhookPost
from newdawn.hosting.notify import webhooks
from newdawn.hosting.notify.channels import PausedError, UndeliveredError
from newdawn.hosting.notify.delivery import SENDING_SECONDS, WAITS
from newdawn.hosting.notify.webhook_queue import deadline_key

logger = logging.getLogger(__name__)

Kind = WebhookPost.Kind
State = WebhookPost.State

_UNSURE = "Discord did not answer, so it may or may not have been posted."
_UNWRITTEN = "The server could not write it. The cause is in its log."


class _Posted(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern="^[0-9]{1,32}$")]
    channel_id: str


def posts_due() -> QuerySet[WebhookPost]:
    """Return each destination's oldest waiting post, if that is due, so that posts arrive in order."""
    waiting = WebhookPost.objects.filter(state=State.WAITING)
    firsts = waiting.order_by().values("game", "user").annotate(first=Min("pk")).values("first")
    return waiting.filter(pk__in=firsts, due__lte=timezone.now())


def send_posts() -> None:
    """Send the posts that are due. Destinations take turns, so a slow one does not hold up the others."""
    stop = monotonic() + SENDING_SECONDS
    while monotonic() < stop and (post := posts_due().select_related("game", "turn").order_by("due").first()):
        _try(post)
        behind = WebhookPost.objects.filter(game=post.game_id, user=post.user, state=State.WAITING)
        behind.filter(due__lt=timezone.now()).update(due=timezone.now())


def _try(post: WebhookPost) -> None:
    row, is_last = WebhookPost.objects.filter(pk=post.pk), post.tries >= len(WAITS)
    after_failure = State.FAILED if is_last else State.WAITING
    again = timezone.now() + WAITS[min(post.tries, len(WAITS) - 1)]
    # Of two workers, only one can raise the count. The rest is what stands if writing the post kills it.
    unclaimed = row.filter(tries=post.tries, state=State.WAITING)
    if not unclaimed.update(tries=post.tries + 1, due=again, state=after_failure, failure=_UNWRITTEN):
        return
    try:
        row.update(state=_send(post), failure="")
    except PausedError as paused:
        row.update(state=State.WAITING, tries=post.tries, due=paused.until, failure=post.failure)
    except webhooks.UnansweredError:
        # A webhook cannot tell a second copy from a new post, so only a person may send it again.
        logger.warning("Discord did not answer post %s.", post.pk, extra={"game": post.game_id})
    except UndeliveredError as error:
        logger.warning("Post %s was not delivered: %s", post.pk, error, extra={"game": post.game_id})
        row.update(state=after_failure if error.retry else State.FAILED, failure=str(error))


def _send(post: WebhookPost) -> State:
    destination: Subscription | GameChannel | None
    if post.user_id:
        destination = Subscription.objects.filter(
            user=post.user_id, user__is_active=True, report=True
        ).first()
    else:
        destination = GameChannel.objects.filter(game=post.game_id).first()
    if destination is None:
        return State.DROPPED
    webhooks.require_usable(destination)
    if isinstance(destination, GameChannel) and post.kind == Kind.DELETION:
        return _delete(post, destination)
    card = _news(post, destination) if isinstance(destination, GameChannel) else _report(post, destination)
    if card is None:
        return State.DROPPED
    WebhookPost.objects.filter(pk=post.pk).update(state=State.FAILED, failure=_UNSURE)
    answer = webhooks.post(destination, card.message(), card.files())
    if isinstance(destination, GameChannel):
        _note_ids(post, destination, answer)
    return State.SENT


def _delete(deletion: WebhookPost, channel: GameChannel) -> State:
    posted = WebhookPost.objects.filter(kind=Kind.PROCLAMATION, article=deletion.article_id).first()
    if posted is None or posted.state == State.DROPPED:
        return State.DROPPED
    if not posted.discord_id:
        raise UndeliveredError("The server cannot delete it. If it is in the channel, delete it in Discord.")
    webhooks.delete(channel, posted.discord_id)
    return State.SENT


def _news(post: WebhookPost, channel: GameChannel) -> Card | None:
    """Write a post for the game's channel, or return None if it is no longer true."""
    game, turn, article = post.game, post.turn, post.article
    match post.kind:
        case Kind.EDITION if turn and turn.state == Turn.State.PUBLISHED:
            return public_cards.edition_card(game, turn.number, with_map=channel.map)
        case Kind.DEADLINE if turn and turn.state == Turn.State.OPEN:
            return public_cards.news_card(game, "The deadline")
        case Kind.AWAITED if turn and turn.state == Turn.State.OPEN and public_cards.awaited_in(turn):
            return public_cards.awaited_card(turn) if post.occasion.endswith(deadline_key(turn)) else None
        case Kind.PROCLAMATION if article and not article.taken_down:
            return public_cards.proclamation_card(game, article)
        case Kind.ROLL:
            return public_cards.roll_card(game, post.title, post.text)
        case Kind.NEWS:
            return public_cards.news_card(game, post.title, post.text)
    return None


def _report(post: WebhookPost, subscription: Subscription) -> Card | None:
    """Write a report for the seat that the user plays now, unless others are known to share the webhook."""
    game, seat = post.game, post.game.seats.played_by(subscription.user).first()
    if seat is None or post.turn is None or post.turn.state != Turn.State.PUBLISHED:
        return None
    hook = f"/{webhooks.hook_of(subscription.webhook)}"
    others = Subscription.objects.filter(webhook__contains=hook).exclude(user__in=seat.players)
    if others.exists() or GameChannel.objects.filter(webhook__contains=hook).exists():
        raise UndeliveredError(
            "Another player or a game also uses your webhook, so your report was not sent. "
            "Make a webhook in a channel that only you can read."
        )
    return report_card(game.turns.standing().get(number=post.turn.number + 1), seat)


def _note_ids(post: WebhookPost, channel: GameChannel, answer: httpx.Response) -> None:
    """Remember the channel, so that a command there need not name the game, and a proclamation's message."""
    with suppress(msgspec.DecodeError):
        posted = msgspec.json.decode(answer.content, type=_Posted)
        if (found := posted.channel_id[:32]) != channel.discord_id:
            GameChannel.objects.filter(pk=channel.pk, webhook=channel.webhook).update(discord_id=found)
        if post.kind == Kind.PROCLAMATION:
            WebhookPost.objects.filter(pk=post.pk).update(discord_id=posted.id)
