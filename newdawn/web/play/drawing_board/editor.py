"""The designer's editor of units and structures."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from django.http import QueryDict

from newdawn.core import lookup
from newdawn.core.goods import Bill
from newdawn.core.orders import named_options, options
from newdawn.core.wording import counted
from newdawn.engine.forecast.estimates import DesignEstimate, appraisal_of, appraise
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp, Placement
from newdawn.research.rules.project_orders import researched
from newdawn.research.rules.state import Design
from newdawn.research.rules.stats import DesignStat
from newdawn.web.play.drawing_board.materials import effect_of
from newdawn.web.play.drawing_board.parts import Rows, fitted, shelf, slots_of, with_part, without_part
from newdawn.web.play.research.design_editors import Editor, Figures
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES
from newdawn.web.ui.stats import Shown, chief_figures, shown_stats

_UNRESEARCHED = ", not researched"


class DesignEditor(Editor):
    kind = DrawUp
    page = "drawing_board"

    def form(self, data: QueryDict | None, initial: Mapping[str, Any]) -> OrderForm:
        choices = {
            "template": list(self._templates()),
            "parts": named_options(self.research.metacaps.values()),
            "materials": options(self.visit.rules.materials),
        }
        form = OrderForm(ENTRIES[self.kind.verb()], choices, data, initial, prefix_id="editor")
        form.fields["name"].help_text = form.fields["template"].help_text = ""
        form.fields[
            "parts"
        ].help_text = "A unit needs one propulsion. A weapon goes into a turret that has room."
        # A bare hull is drawn too. The order's own check refuses what cannot be built.
        form.fields["parts"].required = False
        # Other parts fit another template, so it redraws the whole editor.
        form.fields["template"].widget.attrs |= {"hx-post": self.visit.url(self.page), "hx-target": "#editor"}
        return form

    @property
    def starts(self) -> list[Design]:
        """Every design that the faction has, captured and retired ones too, with the newest units first."""
        designs, templates = self.briefing.nation.research.designs, self.visit.rules.templates
        newest = reversed(lookup.in_order(designs))
        return sorted(newest, key=lambda each: (templates[each.template].host != "unit", each.retired))

    def changed(self, sent: QueryDict) -> QueryDict:
        """Adds or removes the part whose button was pressed."""
        rows: Rows = self.form(sent, {})["parts"].data
        if "add" in sent:
            rows = with_part(rows, sent.get("add", ""), self.research, self.visit.rules)
        elif (at := sent.get("remove", "")) in map(str, range(len(rows))):
            rows = without_part(rows, int(at))
        fresh = sent.copy()
        fresh.setlist("parts-part", [name for name, _ in rows])
        fresh.setlist("parts-place", [place for _, place in rows])
        return fresh

    def extras(self, form: OrderForm, order: DrawUp | None) -> dict[str, Any]:
        research, rules = self.research, self.visit.rules
        design = order and order.drawn("", research)
        return {
            "fitted": list(fitted(form["parts"].value(), research, rules)),
            "refitted": not form.data.keys().isdisjoint({"add", "remove"}),
            "shelf": shelf(form["template"].value(), research, rules),
            "researched": {each.id for each in researched(self.briefing.nation.research)},
            "materials": [
                (key, material, design and effect_of(key, design, research, rules, self._figures))
                for key, material in rules.materials.items()
            ],
        }

    def _templates(self) -> Iterator[tuple[str, str]]:
        known = self.briefing.nation.research.templates
        catalogue = Catalogue(self.research, self.visit.rules)
        for key, each in self.visit.rules.templates.items():
            slots = catalogue.appraise(Design("", "", key, ()))[DesignStat.SLOTS]
            yield key, f"{each.name} ({counted(slots, 'slot')}{_UNRESEARCHED * (key not in known)})"

    def _usual_template(self) -> str:
        """Returns the template to begin with: the middle one of the units that are researched."""
        rules, known = self.visit.rules, self.briefing.nation.research.templates
        units = [key for key, each in rules.templates.items() if each.host == "unit" and key in known]
        return units[len(units) // 2] if units else min(rules.templates)

    def revision_of(self, name: str) -> dict[str, Any]:
        design, names = lookup.find(self.research.designs, name), self.research.metacaps
        if design is None:
            return {"template": self._usual_template(), "parts": []}
        parts = [
            Placement(
                metacap=names[mount.metacap].name, holds=tuple(names[key].name for key in mount.holds)
            ).model_dump()
            for mount in design.parts
        ]
        return {"template": design.template, "parts": parts, "materials": design.materials}

    def estimate(self, order: DrawUp) -> dict[str, Any]:
        found = appraise(order, self.briefing, self.sketches, self.visit.rules)
        specs = Catalogue(self.research, self.visit.rules).appraise(order.drawn("", self.research))
        return {
            "appraisal": found,
            "specs": specs,
            "can_fight": bool(specs.weapons) and not found.faults,
            "picture": specs,
            "slots": specs[DesignStat.SLOTS],
            "filled": slots_of(specs),
            "chief": chief_figures(specs),
            "figures": self._of_design(found),
        }

    def rivals(self) -> list[str]:
        return sorted(lookup.names(self.research.designs))

    def figures_of(self, name: str) -> Figures:
        return self._figures(lookup.get(self.research.designs, name))

    def _figures(self, design: Design) -> Figures:
        return self._of_design(appraisal_of(design, self.research, self.visit.rules))

    def _of_design(self, appraisal: DesignEstimate) -> Figures:
        figures = shown_stats(appraisal.stats | appraisal.gives, self.visit.rules)
        for number, (_, stats) in enumerate(appraisal.weapons, 1):
            shown = shown_stats(stats, self.visit.rules)
            figures |= {f"Weapon {number}: {label}": figure for label, figure in shown.items()}
        return figures | self._priced(appraisal.sheet.price)

    def _priced(self, price: Bill) -> Figures:
        return {
            f"Price in {self.visit.rules.goods[good].name}": Shown(Decimal(amount))
            for good, amount in price.items()
        }
