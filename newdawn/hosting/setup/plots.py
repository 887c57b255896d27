"""Reading and changing a game's plot: in its scenario while it is in the lobby, and then in its world."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.engine.gm.edits import Edit, apply_edits
from newdawn.engine.plot.editing import RemovePlotItem, SavePlotItem
from newdawn.engine.plot.items import Item, items_of
from newdawn.engine.plot.showing import texts_sent
from newdawn.engine.plot_state import Plot
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import require_sound
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.world import World
from newdawn.games.access import Access
from newdawn.games.models import Game, Revision, WorldEdit
from newdawn.hosting.gm.edits import At, changes_of, prepare_edit, save_edit
from newdawn.hosting.setup.choices import opening_rules
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.openings import opening_world
from newdawn.hosting.store import revisions
from newdawn.hosting.turns.retrying import locked_unchanged, reread, retried
from newdawn.hosting.versions import require_unchanged
from newdawn.writing.models import Picture

REASON = "The plot"


class Setting(NamedTuple):
    world: World
    rules: Ruleset


def setting_of(game: Game) -> Setting:
    """Returns the world that the current turn starts from, or that a game in the lobby would start with."""
    if not game.started:
        return Setting(opening_world(game), opening_rules(game))
    start = game.current_turn().start_id
    return Setting(revisions.world_of(start), revisions.rules_of(start))


def text_of(item: Item | None) -> str:
    """Returns the whole item as the one text that has a version."""
    return item.model_dump_json() if item else ""


def save_item(game: Game, item: Item, key: str | None = None, version: str | None = None, *, by: User) -> str:
    """Adds an item, or replaces the one that has this id if it is still at `version`. Returns its id."""

    def is_needed(plot: Plot) -> bool:
        saved = items_of(plot).get(key) if key else None
        require_unchanged(text_of(saved), text_of(item), version if key else None)
        return saved != item

    added = _change(game, SavePlotItem(id=key, item=item), by, is_needed)
    return key or added[0]


def remove_item(game: Game, key: str, *, by: User) -> None:
    _change(game, RemovePlotItem(id=key), by, lambda plot: True)


def _change(
    game: Game, edit: SavePlotItem | RemovePlotItem, by: User, is_needed: Callable[[Plot], bool]
) -> list[str]:
    """Returns the ids of the items that it changed. No player is told anything.

    `is_needed` is asked of the very plot that is replaced, and so again if another change gets in first.
    """
    changed: list[str] = []

    def in_the_lobby(scenario: Scenario, rules: Ruleset) -> Scenario:
        if not is_needed(Plot(scenario.plot)):
            return scenario
        require_sound(scenario, rules, stored=True)
        plot = apply_edits(world_from(scenario, rules, seed=0), [edit], rules).world.secrets.plot
        changed[:] = plot.items.keys() - scenario.plot.keys()
        return replace(scenario, plot=plot.items)

    if game.started:
        return _change_world(game, edit, by, is_needed)
    change_scenario(game, in_the_lobby, by=by, note=f"{edit.describe({})}.")
    return changed


@retried
def _change_world(game: Game, edit: Edit, by: User, is_needed: Callable[[Plot], bool]) -> list[str]:
    seen = reread(game.current_turn())
    if not is_needed(_plot_at(seen.start_id)):
        return []
    prepared = prepare_edit(seen, [edit], WorldEdit(reason=REASON, author=by, at=At.START), silent=True)
    with locked_unchanged(seen) as turn:
        save_edit(turn, prepared)
    made = changes_of(prepared.entry)
    return [each.path[3] for each in made if each.path[:3] == ("secrets", "plot", "items")]


class _Secrets(Struct):
    plot: Plot = field(default_factory=Plot)


class _World(Struct):
    """The plot alone is read much quicker than the whole world."""

    secrets: _Secrets


def _plot_at(revision: int) -> Plot:
    packed = Revision.objects.values_list("world", flat=True).get(pk=revision)
    return storage.unpack(packed, _World, "world").secrets.plot


def plot_shows(picture: Picture, reader: Access | None) -> bool:
    """Returns whether the picture is in a text of the plot that has reached the reader's faction."""
    if reader is None or reader.seat is None or not reader.game.started:
        return False
    plot = _plot_at(reader.game.current_turn().start_id)
    return any(picture.is_shown_in(text, author=None) for text in texts_sent(plot, reader.seat.faction))
