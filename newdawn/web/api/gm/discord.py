"""A GM's routes for the game's Discord channel."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.hosting.discord import channel
from newdawn.hosting.discord.channel import ChannelSettings, ChannelState
from newdawn.web.api.base import GameView
from newdawn.web.api.wire import done, parse, reply, serve


@extend_schema(tags=["gazette"])
class ChannelView(GameView):
    gm_only = True

    @extend_schema(operation_id="get_discord_channel", responses=ChannelState)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """For a GM: read what the game posts to Discord. The webhook is never given back."""
        return serve(request, channel.state_of(self.access.game))

    @extend_schema(operation_id="set_discord_channel", request=ChannelSettings, responses=ChannelState)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """For a GM: connect the game to a Discord channel, or change what is posted. Every player is told."""
        channel.change_channel(self.access.game, parse(request, ChannelSettings), by=self.user)
        return reply(channel.state_of(self.access.game))

    @extend_schema(operation_id="remove_discord_channel", responses={204: None})
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """For a GM: stop posting to Discord, and forget the webhook."""
        channel.disconnect(self.access.game, by=self.user)
        return done()
