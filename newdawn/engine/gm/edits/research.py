"""Edits of technology, Meta-Caps and designs."""

from typing import Annotated, Literal

from pydantic import Field

from newdawn.core import lookup, terms
from newdawn.core.orders import Choices, named_options, options
from newdawn.core.schema import Key, Name
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, require_keys
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.research.rules import metacaps
from newdawn.research.rules.designs import DrawUp, Placements
from newdawn.research.rules.project_orders import researched
from newdawn.research.rules.schema import TechLevel
from newdawn.research.rules.state import MetaCap
from newdawn.research.rules.trials import provenance


class SetTechnology(NationEdit):
    """Set the level of any subcategories."""

    type: Literal["technology"] = "technology"
    levels: Annotated[dict[Key, TechLevel], Field(min_length=1, max_length=terms.MAX_LISTED)]

    title = "Technology"
    changes_sight = True

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"levels": options(rules.technology)}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        require_keys("subcategory", self.levels, workspace.rules.technology, "levels")
        nation.research.levels |= self.levels


class GrantMetaCap(NationEdit):
    """Give a researched Meta-Cap with no flaws, whatever technology it needs."""

    type: Literal["metacap"] = "metacap"
    name: Name
    kind: Key
    caps: terms.Levels = {}
    proven: bool = True
    """A proven Meta-Cap is a safe base for a larger one."""

    title = "New Meta-Cap"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"kind": options(rules.metacap_types), "caps": options(rules.caps)}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        held, rules = nation.research.metacaps, workspace.rules
        _require_free(self.name, taken=lookup.find(held, self.name) is not None)
        require_keys("type of Meta-Cap", [self.kind], rules.metacap_types, "kind")
        if faults := [each.message for each in metacaps.illegalities(self.kind, self.caps, rules)]:
            raise EditRefusedError(*faults, field="caps")
        key, service = nation.next_id("M"), metacaps.months_to_prove(self.caps, rules) if self.proven else 0
        caps = dict(sorted(self.caps.items()))
        held[key] = MetaCap(key, self.name, self.kind, caps, researched=True, service=service)
        held[key].provenance = provenance("given", rules)


class GrantDesign(NationEdit):
    """Give a design, and its template if that is not researched. It must be as legal as a player's."""

    type: Literal["design"] = "design"
    name: Name
    template: Key
    parts: Placements
    materials: terms.Keys = ()

    title = "New design"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {
            "template": options(rules.templates),
            "parts": named_options(researched(nation.research)),
            "materials": options(rules.materials),
        }

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        research, rules = nation.research, workspace.rules
        _require_free(self.name, taken=lookup.find(research.designs, self.name) is not None)
        require_keys("template", [self.template], rules.templates, "template")
        require_keys("material", self.materials, rules.materials, "materials")
        research.templates = sorted({*research.templates, self.template})
        order = DrawUp(name=self.name, template=self.template, parts=self.parts, materials=self.materials)
        if faults := [
            each.message for each in order.illegalities(research, rules) if each.severity == "error"
        ]:
            raise EditRefusedError(*faults, field="parts")
        design = order.drawn(nation.next_id("D"), research)
        research.designs[design.id] = design


def _require_free(name: str, *, taken: bool) -> None:
    if taken:
        raise EditRefusedError(f'The name "{name}" is taken.', field="name")
