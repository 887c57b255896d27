"""What a GM may change between months."""

from typing import Literal

from newdawn.core.schema import Key, Name, Prose, Schema
from newdawn.core.storage import clone
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.research.rules.flaws import hidden_in, possible_flaws, set_hidden
from newdawn.research.rules.state import Defect


class EditRefusedError(ValueError):
    pass


class Ruling(Schema):
    """Answer a free-text action."""

    type: Literal["ruling"] = "ruling"
    faction: Name
    action: Name
    text: Prose

    def apply(self, world: World, nation: Nation, rules: Ruleset) -> None:
        if (action := nation.actions.get(self.action)) is None:
            raise EditRefusedError(f"{nation.name} has no action {self.action}.")
        action.ruling, action.ruled = self.text, world.month


class AddFlaw(Schema):
    """Give a researched Meta-Cap a hidden flaw."""

    type: Literal["add_flaw"] = "add_flaw"
    faction: Name
    metacap: Name
    flaw: Key

    def apply(self, world: World, nation: Nation, rules: Ruleset) -> None:
        metacap = nation.research.metacaps.get(self.metacap)
        if metacap is None or not metacap.researched:
            raise EditRefusedError(f"{nation.name} has no researched Meta-Cap {self.metacap}.")
        hidden = hidden_in(world.secrets, nation.id, metacap.id)
        if self.flaw not in (possible := possible_flaws(metacap, hidden, rules)):
            raise EditRefusedError(
                f"{metacap.name} can be given only these flaws: {', '.join(possible) or 'none'}."
            )
        set_hidden(world.secrets, nation.id, metacap.id, (*hidden, Defect(self.flaw, metacap.id)))


class WaiveFlaw(Schema):
    """Take a hidden flaw away before its owner finds it."""

    type: Literal["waive_flaw"] = "waive_flaw"
    faction: Name
    metacap: Name
    flaw: Key

    def apply(self, world: World, nation: Nation, rules: Ruleset) -> None:
        hidden = hidden_in(world.secrets, nation.id, self.metacap)
        kept = tuple(defect for defect in hidden if defect.flaw != self.flaw)
        if kept == hidden:
            raise EditRefusedError(f"{self.metacap} of {nation.name} has no hidden flaw {self.flaw}.")
        set_hidden(world.secrets, nation.id, self.metacap, kept)


Edit = Ruling | AddFlaw | WaiveFlaw


def apply_edit(world: World, edit: Edit, rules: Ruleset) -> World:
    """The world that is passed in is left as it was."""
    world = clone(world)
    if edit.faction not in world.nations:
        raise EditRefusedError(f"There is no faction {edit.faction}.")
    edit.apply(world, world.nations[edit.faction], rules)
    return world
