"""Edits of the flaw register."""

from abc import abstractmethod
from typing import Literal

from newdawn.core.schema import Key, Name
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, found
from newdawn.engine.world import Nation
from newdawn.research.rules.discoveries import Occasion, reveal
from newdawn.research.rules.flaws import hidden_in, possible_flaws, set_hidden
from newdawn.research.rules.state import Defect, MetaCap


class FlawEdit(NationEdit):
    metacap: Name
    """The Meta-Cap, by id or by name."""
    flaw: Key

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        metacap = found("Meta-Cap", self.metacap, nation.research.metacaps, "metacap")
        self.change(metacap, hidden_in(workspace.world.secrets, nation.id, metacap.id), nation, workspace)

    @abstractmethod
    def change(
        self, metacap: MetaCap, hidden: tuple[Defect, ...], nation: Nation, workspace: Workspace
    ) -> None: ...

    def among(self, defects: tuple[Defect, ...], which: str, metacap: MetaCap) -> Defect:
        for defect in defects:
            if defect.flaw == self.flaw:
                return defect
        raise EditRefusedError(f"{metacap.name} has no {which} flaw {self.flaw}.", field="flaw")


class AddFlaw(FlawEdit):
    """Give a Meta-Cap a hidden flaw."""

    type: Literal["add_flaw"] = "add_flaw"

    title = "Assign a flaw"

    def change(
        self, metacap: MetaCap, hidden: tuple[Defect, ...], nation: Nation, workspace: Workspace
    ) -> None:
        if not metacap.researched:
            raise EditRefusedError(f"{metacap.name} is not researched yet.", field="metacap")
        if self.flaw not in (possible := possible_flaws(metacap, hidden, workspace.rules)):
            raise EditRefusedError(
                f"{metacap.name} can be given only these flaws: {', '.join(possible) or 'none'}.",
                field="flaw",
            )
        set_hidden(workspace.world.secrets, nation.id, metacap.id, (*hidden, Defect(self.flaw, metacap.id)))


class WaiveFlaw(FlawEdit):
    """Take a hidden flaw away before its owner finds it."""

    type: Literal["waive_flaw"] = "waive_flaw"

    title = "Waive a flaw"

    def change(
        self, metacap: MetaCap, hidden: tuple[Defect, ...], nation: Nation, workspace: Workspace
    ) -> None:
        waived = self.among(hidden, "hidden", metacap)
        set_hidden(
            workspace.world.secrets, nation.id, metacap.id, tuple(each for each in hidden if each != waived)
        )


class RevealFlaw(FlawEdit):
    """Tell its owner of a hidden flaw, as if a field test had found it."""

    type: Literal["reveal_flaw"] = "reveal_flaw"

    title = "Reveal a flaw"

    def change(
        self, metacap: MetaCap, hidden: tuple[Defect, ...], nation: Nation, workspace: Workspace
    ) -> None:
        defect = self.among(hidden, "hidden", metacap)
        reveal(workspace.faction_month(nation).context, metacap, defect, Occasion("gm"))


class RemoveFlaw(FlawEdit):
    """Take away a flaw that its owner knows of."""

    type: Literal["remove_flaw"] = "remove_flaw"

    title = "Remove a flaw"

    def change(
        self, metacap: MetaCap, hidden: tuple[Defect, ...], nation: Nation, workspace: Workspace
    ) -> None:
        removed = self.among(metacap.flaws, "known", metacap)
        metacap.flaws = tuple(each for each in metacap.flaws if each != removed)
        name = workspace.rules.flaws[self.flaw].name
        workspace.faction_month(nation).context.tell(
            "flaw_removed", f"{metacap.name} is rid of its flaw: {name}."
        )
