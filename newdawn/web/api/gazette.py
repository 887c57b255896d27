"""The gazette's editions and the public page's settings, for those in a game."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.games.models import Token
from newdawn.hosting.gazette import lead_stories, public_page
from newdawn.hosting.gazette.editions import BackNumber, Edition, back_numbers, edition_of
from newdawn.hosting.gazette.public_page import PublicPageSettings
from newdawn.hosting.models import LeadStory
from newdawn.web.api.base import GameView
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.schema import IF_MATCH
from newdawn.web.api.wire import done, parse, reply, serve, version_matched


class EditionList(Page):
    editions: list[BackNumber]


class SavedStory(Struct):
    """A lead story. One that is `withheld`, after a rollback, is not printed until it is saved again."""

    title: str
    text: str
    withheld: bool


def _served(story: LeadStory) -> SavedStory:
    return SavedStory(story.title, story.text, story.withheld)


@extend_schema(tags=["gazette"])
class EditionsView(GameView):
    onlookers = True

    @extend_schema(operation_id="list_editions", parameters=PAGING, responses=EditionList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the gazette's editions, one for each published month, the latest first."""
        editions, following = page_of(request, back_numbers(self.access.game, now=self.access.turn().number))
        return serve(request, EditionList(editions, next=following))


@extend_schema(tags=["gazette"])
class EditionView(GameView):
    onlookers = True

    @extend_schema(operation_id="get_edition", responses=Edition)
    def get(self, request: Request, month: int, **path: str) -> HttpResponse:
        """Read a published month's edition. It is the same for everyone."""
        return serve(request, edition_of(self.access.game, month, now=self.access.turn().number))


@extend_schema(tags=["gazette"])
class LeadStoryView(GameView):
    gm_only = True

    @extend_schema(operation_id="get_lead_story", responses=SavedStory)
    def get(self, request: Request, month: int, **path: str) -> HttpResponse:
        """For a GM: read a month's lead story, whether or not it is printed yet."""
        if (story := self.access.game.lead_stories.filter(month=month).first()) is None:
            raise Http404("That month has no lead story.")
        return serve(request, _served(story))

    @extend_schema(
        operation_id="write_lead_story",
        parameters=[IF_MATCH],
        request=lead_stories.Story,
        responses={204: None},
    )
    def put(self, request: Request, month: int, **path: str) -> HttpResponse:
        """For a GM: write the lead story of a published month, or of the one being played."""
        game = self.access.game
        saved = game.lead_stories.filter(month=month).first()
        version = version_matched(request, saved and _served(saved), lead_stories.text_of(saved))
        lead_stories.write_story(game, month, parse(request, lead_stories.Story), version, by=self.user)
        return done()

    @extend_schema(operation_id="remove_lead_story", responses={204: None})
    def delete(self, request: Request, month: int, **path: str) -> HttpResponse:
        """For a GM: remove a month's lead story."""
        lead_stories.remove_story(self.access.game, month, by=self.user)
        return done()


@extend_schema(tags=["gazette"])
class PublicPageView(GameView):
    onlookers = in_lobby = True

    def admit(self, token: Token) -> None:
        self.gm_only = self.is_write
        super().admit(token)

    @extend_schema(operation_id="get_public_page", responses=PublicPageSettings)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Read whether the game has a public page, and what that shows."""
        return serve(request, public_page.settings_of(self.access.game))

    @extend_schema(operation_id="set_public_page", request=PublicPageSettings, responses=PublicPageSettings)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """For a GM: replace the public page's settings. Every player is told."""
        settings = parse(request, PublicPageSettings)
        public_page.change_settings(self.access.game, settings, by=self.user)
        return reply(settings)
