"""What every kind of post shares: pictures, drafts and previews."""

from datetime import datetime
from typing import Self

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from newdawn.games.models import Seat, Token
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import pictures, post_drafts
from newdawn.hosting.player.messages import Reply
from newdawn.hosting.turns.audit_log import is_outsider
from newdawn.web.api.base import GameView, token_of
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import done, parse, reply, serve
from newdawn.web.posts.kinds import visible_picture
from newdawn.web.posts.pictures import picture_response
from newdawn.web.posts.templatetags.posts import post_html
from newdawn.writing import images
from newdawn.writing.markdown import to_plain
from newdawn.writing.models import Picture


class StoredPicture(Struct):
    """A picture. A post shows it with `![A caption](ADDRESS)`. `size` is in bytes."""

    key: str
    address: str
    width: int
    height: int
    size: int
    created: datetime

    @classmethod
    def of(cls, picture: Picture) -> Self:
        return cls(picture.key, picture.address, picture.width, picture.height, picture.size, picture.created)


class PictureList(Page):
    pictures: list[StoredPicture]
    used: int
    quota: int
    """In bytes, as `used` is."""


class KeptPost(Struct):
    place: str
    text: str
    updated: datetime


class KeptPostList(Page):
    drafts: list[KeptPost]


class Rendered(Struct):
    html: str
    plain: str


@extend_schema(tags=["posts"], parameters=[FACTION])
class OwnPicturesView(GameView):
    in_lobby = True

    def get_owner(self) -> Seat | None:
        """Return the seat whose pictures are meant. A GM who names none means the GMs' own."""
        if self.access.is_onlooker:
            raise Http404("You have no pictures in this game.")
        return None if self.access.is_gm and "faction" not in self.request.query_params else self.get_seat()


class PicturesView(OwnPicturesView):
    costly = {"POST": "checks"}

    @extend_schema(operation_id="list_pictures", parameters=PAGING, responses=PictureList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the pictures that you have uploaded, the latest first."""
        self.access.require_messages()
        game, owner = self.access.game, self.get_owner()
        listed, following = page_of(request, pictures.pictures_of(game, owner))
        used, quota = pictures.bytes_used(game, owner), pictures.quota_of(owner)
        return serve(
            request, PictureList([StoredPicture.of(each) for each in listed], used, quota, next=following)
        )

    @extend_schema(
        operation_id="upload_picture",
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={201: StoredPicture},
    )
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Upload a picture, as the whole body. Nobody else sees it until one of your posts shows it."""
        owner = self.get_owner()
        upload = request.stream.read(images.MAX_UPLOAD_BYTES + 1) if request.stream else b""
        try:
            return reply(StoredPicture.of(pictures.store_picture(self.access.game, owner, upload)), 201)
        except RefusedError as refusal:
            raise ParseError(str(refusal), "picture_refused") from None


class PictureView(OwnPicturesView):
    onlookers = True

    def admit(self, token: Token) -> None:
        super().admit(token)
        if self.is_write:
            self.access.require_messages()
            if (owner := self.get_owner()) and owner.user_id and is_outsider(self.user, owner):
                raise Http404("You have no such picture.")

    @extend_schema(operation_id="get_picture", responses={(200, images.MEDIA_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, picture: str, **path: str) -> HttpResponse:
        """Get a picture of your own, or one that is in a post that you may read."""
        return picture_response(request, visible_picture(self.access.game.pk, picture, self.access))

    @extend_schema(operation_id="delete_picture", responses={204: None})
    def delete(self, request: Request, picture: str, **path: str) -> HttpResponse:
        """Delete one of your own pictures. A GM takes a player's down instead."""
        pictures.delete_picture(self.access.game, self.get_owner(), picture)
        return done()


@extend_schema(tags=["posts"])
class PostDraftsView(GameView):
    in_lobby = True

    @property
    def prefix(self) -> str:
        """Return what begins the places of this token's drafts. A GM's token for one seat gets no others."""
        seat = token_of(self.request).seat
        return f"play/{seat.faction}/" if seat else ""

    @extend_schema(operation_id="list_post_drafts", parameters=PAGING, responses=KeptPostList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the posts that you have begun and not sent, the latest first. Nobody else can read them."""
        mine = post_drafts.drafts_of(self.access.game, self.user).filter(place__startswith=self.prefix)
        drafts, following = page_of(request, mine)
        listed = [KeptPost(each.place.removeprefix(self.prefix), each.text, each.updated) for each in drafts]
        return serve(request, KeptPostList(listed, next=following))

    @extend_schema(operation_id="save_post_draft", request=post_drafts.DraftText, responses={204: None})
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Save the draft of one place, or discard it."""
        sent = parse(request, post_drafts.DraftText)
        draft = post_drafts.DraftText(place=self.prefix + sent.place, text=sent.text)
        post_drafts.keep_draft(self.access.game, self.user, draft)
        return done()


@extend_schema(tags=["posts"])
class PreviewView(GameView):
    onlookers = saves_nothing = in_lobby = True
    costly = {"POST": "checks"}

    @extend_schema(operation_id="render_markdown", request=Reply, responses=Rendered)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Draw Markdown as the site does, and as plain text."""
        text = parse(request, Reply).text
        return reply(Rendered("".join(post_html(text, self.access.game.pk)), to_plain(text)))
