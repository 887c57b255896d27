"""Edits of the world at large: events, timed modifiers, relations, new factions and victory."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from newdawn.atlas.orders import OptionalHexName
from newdawn.core import terms
from newdawn.core.modifiers import Modifier
from newdawn.core.orders import Choices, options
from newdawn.core.schema import Key, Name, Signed
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, NationEdit, Workspace
from newdawn.engine.gm.edits.custom_figures import add_figure_modifier
from newdawn.engine.month.world_events import add_timed_modifier, trigger_event
from newdawn.engine.schema import Ruleset
from newdawn.engine.stats import national_stats
from newdawn.engine.victory import goal, play_on
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.new_nations import join_late
from newdawn.engine.worldgen.setup import MAX_MONTHS, VictoryChoice
from newdawn.factions.rules.conditions import in_words
from newdawn.factions.rules.custom_figures import fill_in


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValueError as refusal:
        raise EditRefusedError(str(refusal)) from None


class TriggerEvent(Edit):
    """Have an event strike as the coming month begins."""

    type: Literal["event"] = "event"
    event: Key
    factions: terms.Names = ()
    """The factions that it strikes. With none named, it strikes everyone."""
    hex: OptionalHexName = None
    """The hex that it strikes, if it is a local event. Left out, it is each faction's capital."""

    title = "Event"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        standing = {key: rival for key, rival in world.factions.items() if not rival.fallen}
        return {
            "event": sorted(options(rules.events), key=lambda each: each[1]),
            "factions": options(standing),
        }

    def apply(self, workspace: Workspace) -> None:
        struck = [workspace.nation(each, "factions").id for each in self.factions]
        with _refusing():
            trigger_event(workspace.world, self.event, workspace.rules, struck, self.hex)


class AddModifier(NationEdit):
    """Change a figure for some months, such as Food by 10% for six. The faction is told.

    A custom figure is moved by the amount every month. Nobody is told if it is hidden.
    """

    type: Literal["modifier"] = "modifier"
    label: Name
    """What the faction's pages call it, such as Good harvest."""
    stat: Key
    amount: Signed
    op: Literal["percent", "add"] = "percent"
    when: terms.Keys = ()
    """Tags that narrow it, such as a resource for Extraction."""
    months: Annotated[int, Field(strict=True, ge=1, le=MAX_MONTHS)]

    title = "Timed modifier"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        made = {each.capacity: rules.goods[each.makes].name for each in rules.processes.values()}
        labels = {stat: stat.replace("_", " ").capitalize() for stat in map(str, national_stats(rules))}
        labels |= {stat: f"{good} ({labels[stat]})" for stat, good in made.items()}
        labels |= {key: f"{each.name} (custom figure)" for key, each in world.secrets.custom_figures.items()}
        return {"stat": sorted(labels.items(), key=lambda each: each[1])}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        modifier = Modifier(self.stat, self.amount, self.op, self.when)
        if self.stat in workspace.world.secrets.custom_figures:
            add_figure_modifier(workspace, nation, self.label, modifier, self.months)
            return
        with _refusing():
            add_timed_modifier(
                workspace.world, nation.id, self.label, [modifier], self.months, workspace.rules
            )
        span = f"{self.months} months" if self.months > 1 else "a month"
        workspace.faction_month(nation).context.tell(
            "condition", f"{self.label}: {in_words(modifier)} for {span}."
        )


class SetRelation(NationEdit):
    """Put two factions at war, at peace or in alliance, at no cost to either."""

    type: Literal["relation"] = "relation"
    other: Name
    state: Literal["peace", "war", "alliance"]
    trade: bool = False
    """Whether they have a trade treaty."""

    title = "Relations"
    changes_sight = True

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"other": [option for option in options(world.factions) if option[0] != nation.id]}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        other, war = workspace.nation(self.other, "other"), self.state == "war"
        if other is nation:
            raise EditRefusedError("Name two different factions.", field="other")
        if not war and "scavengers" in (workspace.world.factions[each.id].role for each in (nation, other)):
            raise EditRefusedError("Scavengers are at war with everyone.", field="state")
        if war and self.trade:
            raise EditRefusedError("Factions at war have no trade treaty.", field="trade")
        for one, another in ((nation, other), (other, nation)):
            one.revise(
                another.id, war=war, alliance=self.state == "alliance", trade=self.trade, parting=False
            )
            if war:
                one.revise(another.id, truce_until=0)
                one.deals = {key: deal for key, deal in one.deals.items() if deal.partner != another.id}


class NewFaction(Edit):
    """Found a faction on the emptiest ground, under a truce, with a free seat for a player."""

    type: Literal["faction"] = "faction"
    name: Name
    take_land: bool = False
    """If there is no room, use hexes that others hold and have nothing on."""

    title = "New faction"
    changes_sight = True

    def apply(self, workspace: Workspace) -> None:
        with _refusing():
            join_late(workspace.world, self.name, workspace.rules, take_land=self.take_land)
        secrets = workspace.world.secrets
        fill_in(secrets.figure_values, secrets.custom_figures, workspace.world.nations)


class SetPublicScores(Edit):
    """Say whether everyone is told every nation's score, or has only estimates. Every faction is told."""

    type: Literal["public_scores"] = "public_scores"
    public: bool = False
    """Whether scores are public. Only the totals are shown, and never their parts."""

    title = "Public scores"

    def apply(self, workspace: Workspace) -> None:
        world = workspace.world
        if world.public_scores == self.public:
            return
        world.public_scores = self.public
        text = "Every nation's score is now public." if self.public else "Scores are no longer public."
        for nation in world.nations.values():
            workspace.faction_month(nation).context.tell("public_scores", text)


class SetVictory(Edit, VictoryChoice):
    """Change how the game is won, and set any verdict aside. Every faction is told."""

    type: Literal["victory"] = "victory"

    title = "Victory"

    def apply(self, workspace: Workspace) -> None:
        world = workspace.world
        if self.victory == "score" and self.last_month < world.month:
            raise EditRefusedError(
                f"Month {self.last_month} is over: this is {world.month}.", field="last_month"
            )
        play_on(world, self.chosen_victory())
        for nation in world.nations.values():
            workspace.faction_month(nation).context.tell(
                "goal", f"The goal has changed. {goal(world, workspace.rules)}"
            )
