"""A GM's routes for the plot. They work in the lobby too."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.core.schema import Name, Schema
from newdawn.engine.plot.items import Item
from newdawn.engine.plot.timeline import PlotEntry, timeline
from newdawn.engine.plot.trying import Tryout, try_item
from newdawn.hosting.setup import plots
from newdawn.web.api.gm.turns import ASK, GmView
from newdawn.web.api.schema import IF_MATCH
from newdawn.web.api.wire import done, parse, reply, serve, version_matched


class Timeline(Struct):
    items: list[PlotEntry]
    """In the order of their months."""


class TryoutChoice(Schema):
    faction: Name | None = None
    """The faction to try it for. Left out, it is the first that the item is for."""


class Tryouts(Struct):
    tryouts: list[Tryout]


class _PlotView(GmView):
    def entry(self, key: str) -> PlotEntry:
        entries = timeline(*plots.setting_of(self.access.game))
        if found := next((each for each in entries if each.id == key), None):
            return found
        raise Http404("The plot has no such item.")


class PlotView(_PlotView):
    @extend_schema(operation_id="get_plot", responses=Timeline)
    def get(self, request: Request, game: str) -> HttpResponse:
        """List the plot's items, and what has come of each."""
        return serve(request, Timeline(timeline(*plots.setting_of(self.access.game))))

    @extend_schema(operation_id="add_plot_item", parameters=[ASK], request=Item, responses={201: PlotEntry})
    def post(self, request: Request, game: str) -> HttpResponse:
        """Add an event, a dilemma or a secret objective. A result that is held is resolved again."""
        return reply(self.entry(plots.save_item(self.access.game, parse(request, Item), by=self.gm)), 201)


class PlotItemView(_PlotView):
    @extend_schema(operation_id="get_plot_item", responses=PlotEntry)
    def get(self, request: Request, game: str, item: str) -> HttpResponse:
        """Read one item, and what has come of it."""
        return serve(request, self.entry(item))

    @extend_schema(
        operation_id="change_plot_item", parameters=[ASK, IF_MATCH], request=Item, responses=PlotEntry
    )
    def put(self, request: Request, game: str, item: str) -> HttpResponse:
        """Replace an item. It does not fire again for a faction that has had it."""
        saved = self.entry(item)
        version = version_matched(request, saved, plots.text_of(saved.item))
        plots.save_item(self.access.game, parse(request, Item), saved.id, version, by=self.gm)
        return reply(self.entry(saved.id))

    @extend_schema(operation_id="remove_plot_item", parameters=[ASK], responses={204: None})
    def delete(self, request: Request, game: str, item: str) -> HttpResponse:
        """Remove an item. What it has done stays, and its dilemma or objective is withdrawn."""
        plots.remove_item(self.access.game, self.entry(item).id, by=self.gm)
        return done()


class TryPlotItemView(_PlotView):
    saves_nothing = True
    costly = {"POST": "checks"}

    @extend_schema(operation_id="try_plot_item", request=TryoutChoice, responses=Tryouts)
    def post(self, request: Request, game: str, item: str) -> HttpResponse:
        """See what a faction would be told if the item fired now, and after each answer. Nothing is saved."""
        entry, (world, rules) = self.entry(item), plots.setting_of(self.access.game)
        return reply(
            Tryouts(try_item(world, entry.id, entry.item, parse(request, TryoutChoice).faction, rules))
        )
