"""The designer's two editors. Each has an order's own form, and an estimate of what that order would make."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.http import QueryDict

from newdawn.core import lookup
from newdawn.core.goods import Bill
from newdawn.core.orders import Order, options
from newdawn.core.totals import Total
from newdawn.core.wording import counted
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.estimates import (
    DesignEstimate,
    appraisal_of,
    appraise,
    estimate,
    imagined,
    part_stats,
)
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules import metacaps
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp, Placement
from newdawn.research.rules.inventions import can_use_cap
from newdawn.research.rules.project_orders import ResearchMetaCap, researched
from newdawn.research.rules.state import Design, Research
from newdawn.research.rules.stats import DesignStat
from newdawn.web.play.visit import Visit
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES
from newdawn.web.ui.stats import Shown, shown_stats
from newdawn.web.ui.widgets import Notch, Steppers

Figures = dict[str, Shown]

_UNRESEARCHED = ", not researched"


class Row(NamedTuple):
    label: str
    figure: Shown
    other: Shown
    difference: Decimal


def side_by_side(one: Figures, other: Figures) -> list[Row]:
    pairs = ((label, one.get(label, Shown()), other.get(label, Shown())) for label in one | other)
    return [Row(label, mine, theirs, mine.value - theirs.value) for label, mine, theirs in pairs]


@dataclass
class Editor(ABC):
    visit: Visit
    sketches: Sequence[Order]
    """Drafts, and what is ordered this month."""

    kind: ClassVar[type[ResearchMetaCap] | type[DrawUp]]
    page: ClassVar[str]

    @cached_property
    def briefing(self) -> Briefing:
        """The briefing as this editor's order will find it, after the saved orders that come before it."""
        return self.visit.plan.view(self.kind) if self.visit.saved else self.visit.briefing

    @cached_property
    def research(self) -> Research:
        return imagined(self.briefing, self.sketches, self.visit.rules)

    @abstractmethod
    def form(self, data: QueryDict | None, initial: Mapping[str, Any]) -> OrderForm: ...

    @abstractmethod
    def revision_of(self, name: str) -> dict[str, Any]:
        """Return a form's first values, for a new version of something that the faction has."""

    @abstractmethod
    def estimate(self, order: Any) -> dict[str, Any]:
        """Return the estimate's context, with `figures` to compare.

        It raises a ValueError with `problems` if the order cannot be worked out.
        """

    @abstractmethod
    def rivals(self) -> list[str]: ...

    @abstractmethod
    def figures_of(self, name: str) -> Figures: ...


class MetaCapEditor(Editor):
    kind = ResearchMetaCap
    page = "designer"

    def form(self, data: QueryDict | None, initial: Mapping[str, Any]) -> OrderForm:
        visit, rules = self.visit, self.visit.rules
        first = {"metacap_type": next(iter(_weapons_first(visit))), **initial}
        chosen = (data or first).get("metacap_type", "")
        own = [each for each in self.briefing.nation.research.metacaps.values() if each.type == chosen]
        choices = {
            **self.kind.choices(self.briefing, rules),
            "metacap_type": options(_weapons_first(visit)),
            "base": [
                (each.name, f"{each.name}: {metacaps.describe_caps(each.caps, rules)}")
                for each in own
                if each.researched
            ],
        }
        form = OrderForm(ENTRIES[self.kind.verb()], choices, data, first, prefix_id="editor")
        form.fields["caps"].widget = Steppers(list(self._notches(str(chosen))))
        form.fields["doublings"].widget.attrs |= {"max": rules.projects.max_doublings, "placeholder": 0}
        for name in form.fields.keys() & {"name", "metacap_type", "caps", "base"}:
            form.fields[name].help_text = ""
        # Another type has other caps, and a base brings its own, so these two redraw the whole editor.
        for name in form.fields.keys() & {"metacap_type", "base"}:
            form.fields[name].widget.attrs |= {"hx-post": visit.url(self.page), "hx-target": "#editor"}
        if "base" in form.fields:
            form.fields["base"].label = "Start from"
        return form

    def _notches(self, metacap_type: str) -> Iterator[Notch]:
        """The caps that fit, with those that the faction can use first."""
        rules, levels = self.visit.rules, self.research.levels
        tags = metacaps.type_tags(metacap_type, rules) if metacap_type in rules.metacap_types else set()
        fitting = {
            key: ", ".join(
                f"{rules.technology[subject].name} TL{level}"
                for subject, level in cap.requires.items()
                if levels[subject] < level
            )
            for key, cap in rules.caps.items()
            if tags.intersection(cap.fits)
        }
        for key in fitting:
            if not can_use_cap(self.visit.briefing.nation, key, rules):
                fitting[key] = "a Meta-Cap with it that you have bought or studied"
        for key in sorted(fitting, key=lambda key: (bool(fitting[key]), rules.caps[key].role != "positive")):
            cap = rules.caps[key]
            yield Notch(key, cap.name, cap.summary, cap.max_level, lacks=fitting[key])

    def revision_of(self, name: str) -> dict[str, Any]:
        base = lookup.find(self.briefing.nation.research.metacaps, name)
        return {"metacap_type": base.type, "base": base.name, "caps": base.caps} if base else {}

    def estimate(self, order: ResearchMetaCap) -> dict[str, Any]:
        found = estimate(order, self.briefing, self.visit.rules)
        measures = metacaps.Measures(found.size, found.cost, found.rating)
        pace = found.paces[min(order.doublings, len(found.paces) - 1)]
        return {"estimate": found, "pace": pace, "figures": _of_part(measures, found.stats, self.visit.rules)}

    def rivals(self) -> list[str]:
        return sorted(lookup.names(self.research.metacaps))

    def figures_of(self, name: str) -> Figures:
        other, rules = lookup.get(self.research.metacaps, name), self.visit.rules
        return _of_part(
            metacaps.measure(other.type, other.caps, rules), part_stats(other, self.research, rules), rules
        )


class DesignEditor(Editor):
    kind = DrawUp
    page = "drawing_board"

    def form(self, data: QueryDict | None, initial: Mapping[str, Any]) -> OrderForm:
        choices = {
            "template": list(self._templates()),
            "parts": list(self._parts()),
            "materials": options(self.visit.rules.materials),
        }
        form = OrderForm(ENTRIES[self.kind.verb()], choices, data, initial, prefix_id="editor")
        form.fields["name"].help_text = form.fields["template"].help_text = ""
        form.fields["parts"].help_text = "A unit needs one propulsion. A turret holds the parts under it."
        return form

    def _templates(self) -> Iterator[tuple[str, str]]:
        known = self.briefing.nation.research.templates
        catalogue = Catalogue(self.research, self.visit.rules)
        for key, each in self.visit.rules.templates.items():
            slots = catalogue.appraise(Design("", "", key, ()))[DesignStat.SLOTS]
            yield key, f"{each.name} ({counted(slots, 'slot')}{_UNRESEARCHED * (key not in known)})"

    def _parts(self) -> Iterator[tuple[str, str]]:
        rules = self.visit.rules
        known = {each.id for each in researched(self.briefing.nation.research)}
        kinds = {key: rules.metacap_types[each.type].kind for key, each in self.research.metacaps.items()}
        parts = (each for each in self.research.metacaps.values() if not each.frame_of)
        for each in sorted(parts, key=lambda each: (kinds[each.id], each.name)):
            size = metacaps.measure(each.type, each.caps, rules).size
            yield (
                each.name,
                f"{each.name} ({kinds[each.id]}, size {size}{_UNRESEARCHED * (each.id not in known)})",
            )

    def revision_of(self, name: str) -> dict[str, Any]:
        design, names = lookup.find(self.research.designs, name), self.research.metacaps
        if design is None:
            return {}
        parts = [
            Placement(
                metacap=names[mount.metacap].name, holds=tuple(names[key].name for key in mount.holds)
            ).model_dump()
            for mount in design.parts
        ]
        return {"template": design.template, "parts": parts, "materials": design.materials}

    def estimate(self, order: DrawUp) -> dict[str, Any]:
        found = appraise(order, self.briefing, self.sketches, self.visit.rules)
        slots = found.sheet.stats.get("slots", 0)
        return {"appraisal": found, "slots": slots, "figures": self._of_design(found)}

    def rivals(self) -> list[str]:
        return sorted(lookup.names(self.research.designs))

    def figures_of(self, name: str) -> Figures:
        return self._of_design(
            appraisal_of(lookup.get(self.research.designs, name), self.research, self.visit.rules)
        )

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


def _weapons_first(visit: Visit) -> dict[str, Any]:
    return dict(sorted(visit.rules.metacap_types.items(), key=lambda item: item[1].kind != "weapon"))


def _of_part(measures: metacaps.Measures, stats: dict[str, Total], rules: Ruleset) -> Figures:
    return shown_stats({name: Total(value) for name, value in measures._asdict().items()} | stats, rules)
