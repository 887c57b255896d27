"""The edit that makes, changes and breaks up teams."""

from typing import Literal

from msgspec.structs import replace

from newdawn.core import terms
from newdawn.core.orders import Choices, options
from newdawn.core.schema import Name
from newdawn.core.wording import series
from newdawn.engine.gm.edits.base import Edit, EditRefusedError, Workspace
from newdawn.engine.schema import Ruleset
from newdawn.engine.teams import ally_team, teams_of
from newdawn.engine.world import Nation, World


class SetTeam(Edit):
    """Say which factions are in a team. They win together. Every faction is told."""

    type: Literal["team"] = "team"
    team: Name
    factions: terms.Names = ()
    """All its members, who leave any other team. With none, the team is broken up."""
    allied: bool = True
    """Whether its members are made allies."""

    title = "Team"
    changes_sight = True

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {
            "factions": options({key: each for key, each in world.factions.items() if each.role == "major"})
        }

    def apply(self, workspace: Workspace) -> None:
        world, before = workspace.world, dict(workspace.world.factions)
        members = {workspace.nation(each, "factions").id for each in self.factions}
        for key, rival in before.items():
            if key in members and rival.role != "major":
                raise EditRefusedError(f"{rival.name} cannot win, so it joins no team.", field="factions")
            if key in members or rival.team.casefold() == self.team.casefold():
                world.factions[key] = replace(rival, team=self.team if key in members else "")
        if self.allied:
            ally_team(world, self.team)
        if world.factions == before:
            return
        names = series(each.name for each in teams_of(world.factions).get(self.team, ()))
        text = f"The team {self.team} is now {names}." if names else f"The team {self.team} has broken up."
        for nation in world.nations.values():
            workspace.faction_month(nation).context.tell("team", text)
