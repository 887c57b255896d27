"""Nations' colours, flags and factbooks, leaders' portraits, and private notes."""

from typing import Literal

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.core.schema import Markdown, Schema
from newdawn.hosting.nations import editing, portraits
from newdawn.hosting.nations.editing import ColourChoice, FlagChoice, PictureKey
from newdawn.hosting.nations.notes import Notes, notes_of, write_notes
from newdawn.hosting.nations.profiles import NationProfile, NationSummary, nations_of, profile_of
from newdawn.web.api.base import GameView, OwnSeatView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import done, parse, reply, serve


class NationList(Struct):
    nations: list[NationSummary]


class Rewrite(Schema):
    text: Markdown | Literal[""]
    """The whole text, in Markdown."""
    version: str | None = None
    """The version that you read. If another has been saved since, the answer is 409 and nothing is saved."""


class PictureChoice(Schema):
    picture: PictureKey
    """The key of one of the seat's pictures."""


@extend_schema(tags=["nations"])
class NationsBase(GameView):
    onlookers = in_lobby = True


class NationsView(NationsBase):
    @extend_schema(operation_id="list_nations", responses=NationList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List every nation, with its colour and flag."""
        return serve(request, NationList(list(nations_of(self.access.game.pk).values())))


class NationView(NationsBase):
    @extend_schema(operation_id="get_nation", responses=NationProfile)
    def get(self, request: Request, nation: str, **path: str) -> HttpResponse:
        """Get one nation with its factbook, by its faction's id."""
        return serve(request, profile_of(self.access.game.pk, nation))


@extend_schema(tags=["nations"], parameters=[FACTION])
class ProfileBase(GameView):
    in_lobby = True

    def profile(self) -> HttpResponse:
        return reply(profile_of(self.access.game.pk, self.get_seat().faction))


class ColourView(ProfileBase):
    @extend_schema(operation_id="set_colour", request=ColourChoice, responses=NationProfile)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Choose your nation's colour. One too like the sea or another's gets a 409 with a free one."""
        editing.set_colour(self.get_seat(), parse(request, ColourChoice), by=self.user)
        return self.profile()


class FlagView(ProfileBase):
    @extend_schema(operation_id="compose_flag", request=FlagChoice, responses=NationProfile)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Compose your nation's flag. It is shown unless the nation has a picture for a flag."""
        editing.compose_flag(self.get_seat(), parse(request, FlagChoice), by=self.user)
        return self.profile()


class FlagPictureView(ProfileBase):
    @extend_schema(operation_id="set_flag_picture", request=PictureChoice, responses=NationProfile)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Use a picture that you have uploaded as your nation's flag."""
        editing.set_flag_picture(self.get_seat(), parse(request, PictureChoice).picture, by=self.user)
        return self.profile()

    @extend_schema(operation_id="remove_flag_picture", responses={204: None})
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """Go back to the composed flag."""
        editing.set_flag_picture(self.get_seat(), None, by=self.user)
        return done()


class FactbookView(ProfileBase):
    @extend_schema(operation_id="write_factbook", request=Rewrite, responses=NationProfile)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Replace your nation's factbook."""
        seat, given = self.get_seat(), parse(request, Rewrite)
        editing.write_factbook(seat, given.text, given.version, by=self.user)
        return self.profile()


@extend_schema(tags=["nations"], parameters=[FACTION])
class PortraitsView(GameView):
    @extend_schema(operation_id="list_portraits", responses=portraits.Portraits)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the portraits of your leaders and of your prisoners."""
        seat = self.get_seat()
        own = portraits.portraits_of(seat.game_id, seat.faction)
        return serve(request, portraits.Portraits(own, portraits.prisoners_portraits(seat)))


@extend_schema(tags=["nations"], parameters=[FACTION])
class PortraitView(GameView):
    @extend_schema(operation_id="set_portrait", request=PictureChoice, responses={204: None})
    def put(self, request: Request, leader: str, **path: str) -> HttpResponse:
        """Use a picture that you have uploaded as the portrait of a leader, whom you name by id."""
        portraits.set_portrait(self.get_seat(), leader, parse(request, PictureChoice).picture, by=self.user)
        return done()

    @extend_schema(operation_id="remove_portrait", responses={204: None})
    def delete(self, request: Request, leader: str, **path: str) -> HttpResponse:
        """Remove a leader's portrait."""
        portraits.remove_portrait(self.get_seat(), leader, by=self.user)
        return done()


@extend_schema(tags=["seat"])
class NotesView(OwnSeatView):
    @extend_schema(operation_id="get_notes", responses=Notes)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get your private notes as a player. No GM and no co-player can."""
        return serve(request, notes_of(self.user, self.access.game, as_gm=False))

    @extend_schema(operation_id="write_notes", request=Rewrite, responses=Notes)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Replace your private notes as a player."""
        given = parse(request, Rewrite)
        return reply(write_notes(self.user, self.access.game, given.text, given.version, as_gm=False))


@extend_schema(tags=["gm"])
class GMNotesView(GameView):
    gm_only = True

    @extend_schema(operation_id="get_gm_notes", responses=Notes)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get your private notes as a GM. No other GM can."""
        return serve(request, notes_of(self.user, self.access.game, as_gm=True))

    @extend_schema(operation_id="write_gm_notes", request=Rewrite, responses=Notes)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Replace your private notes as a GM."""
        given = parse(request, Rewrite)
        return reply(write_notes(self.user, self.access.game, given.text, given.version, as_gm=True))
