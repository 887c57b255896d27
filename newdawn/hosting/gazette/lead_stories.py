"""The GM's lead story of each edition."""

from django.db.models import QuerySet
from django.http import Http404

from newdawn.accounts.models import User
from newdawn.core.schema import Markdown, Name, Schema
from newdawn.core.wording import series
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from newdawn.hosting.models import LeadStory
from newdawn.hosting.notify.notices import tell_gms
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.versions import require_unchanged


class Story(Schema):
    """The GM's story at the top of an edition."""

    title: Name
    text: Markdown


def printed(game: Game, *, now: int) -> QuerySet[LeadStory]:
    """Return the stories that a reader may see while the month `now` is played."""
    return LeadStory.objects.filter(game=game, month__lt=now, withheld=False)


def text_of(story: Story | LeadStory | None) -> str:
    """Return the headline and the story as the one text that has a version."""
    return f"{story.title}\n\n{story.text}" if story else ""


def write_story(game: Game, month: int, story: Story, version: str | None = None, *, by: User) -> None:
    """Save the story of a published month, which is printed at once, or of the month being played."""
    with locked_game(game.pk) as game:
        if not game.turns.standing().filter(number=month).exists():
            raise Http404("This game has no such month.")
        require_unchanged(text_of(game.lead_stories.filter(month=month).first()), text_of(story), version)
        game.lead_stories.update_or_create(month=month, defaults=story.model_dump() | {"withheld": False})
        record(game, by, Kind.NARRATIVE, f"Lead story for {game.calendar.date_name(month)}: {story.title}")


def remove_story(game: Game, month: int, *, by: User) -> None:
    with locked_game(game.pk) as game:
        if game.lead_stories.filter(month=month).delete()[0]:
            record(game, by, Kind.NARRATIVE, f"Removed the lead story for {game.calendar.date_name(month)}.")


def withhold_stories(game: Game, first: int) -> None:
    """Keep the stories from this month on out of print, since their months may now go differently."""
    stories = game.lead_stories.filter(month__gte=first, withheld=False)
    if dates := [game.calendar.date_name(month) for month in stories.values_list("month", flat=True)]:
        stories.update(withheld=True)
        tell_gms(game, f"The lead story of {series(dates)} is withheld until you save it again.")
