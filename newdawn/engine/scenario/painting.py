"""The map editor's strokes, painted on a scenario. Here they may also move starts."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from newdawn.atlas.hexes import is_label
from newdawn.atlas.orders import HexLabel
from newdawn.core.cloning import clone
from newdawn.core.schema import Name, Schema
from newdawn.engine.gm.edits.base import EditRefusedError
from newdawn.engine.gm.edits.strokes import MAX_STROKES, Canvas, Strokes, numbered, require_few_hexes
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.playable.steps import move_start, move_start_at
from newdawn.engine.schema import Ruleset

MAX_MOVED = 30
"""The most moves of a start that are saved at once. Each lays out home ground and camps afresh."""


class StartStroke(Schema):
    """Move a start to a hex. Its home ground goes with it."""

    brush: Literal["start"] = "start"
    hex: HexLabel
    start: Name
    """A faction, or the hex on which a spare start or a camp stood before any of the strokes."""


ScenarioStroke = Annotated[Strokes | StartStroke, Field(discriminator="brush")]


class Painting(Schema):
    strokes: Annotated[list[ScenarioStroke], Field(min_length=1, max_length=MAX_STROKES)]

    def applied_to(self, scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
        """A painted copy, or EditRefusedError. The secret `seed` lays out the ground that a start leaves."""
        require_few_hexes(self.strokes)
        if sum(isinstance(each, StartStroke) for each in self.strokes) > MAX_MOVED:
            raise EditRefusedError(f"At most {MAX_MOVED} moves of a start are saved at once.")
        canvas = _ScenarioCanvas(clone(scenario), rules)
        for number, stroke in enumerate(self.strokes, 1):
            with numbered(number):
                if isinstance(stroke, StartStroke):
                    canvas.move_start(stroke.start, stroke.hex, seed)
                else:
                    stroke.paint(canvas)
        canvas.check_names(self.strokes)
        canvas.scenario.regions = tuple(canvas.regions.values())
        return canvas.scenario


class _ScenarioCanvas(Canvas):
    def __init__(self, scenario: Scenario, rules: Ruleset) -> None:
        super().__init__(scenario.hexes, scenario.undiscovered, scenario.places, scenario.regions, rules)
        self.scenario = scenario
        self._moved_to: dict[str, str] = {}

    def hand_over(self, labels: Sequence[str], owner: str | None) -> None:
        taker = self._faction(owner) if owner else None
        factions = self.scenario.factions
        starts = {start.hex: start for start in self.scenario.starts}
        homes = {at: key for key, each in factions.items() if each.start for at in starts[each.start].hexes}
        for label in labels:
            if label not in homes:
                self.hexes[label].owner = taker
            elif self.hexes[label].owner not in (None, homes[label]):
                # Home ground goes with its start, so a stroke can only free it of another's claim.
                self.hexes[label].owner = None

    def move_start(self, start: str, label: str, seed: int) -> None:
        try:
            if is_label(start):
                moved = move_start_at(
                    self.scenario, self.rules, self._moved_to.get(start, start), label, seed
                )
            else:
                moved = move_start(self.scenario, self.rules, self._faction(start), label, seed)
        except ValueError as refusal:
            raise EditRefusedError(str(refusal)) from None
        self.scenario, self._moved_to[start] = moved, label
        self.hexes, self.undiscovered, self.places = moved.hexes, moved.undiscovered, moved.places

    def _faction(self, called: str) -> str:
        factions = self.scenario.factions
        by_name = {each.name.casefold(): key for key, each in factions.items()}
        if (key := called if called in factions else by_name.get(called.casefold())) is None:
            raise EditRefusedError(f"There is no faction {called}.")
        return key
