"""What the designer's editors share, and that of Meta-Caps. Each has an order's form, and its estimate."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from newdawn.core import lookup
from newdawn.core.orders import Order, options
from newdawn.core.totals import Total
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.estimates import (
    estimate,
    imagined,
    part_stats,
)
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules import metacaps
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.inventions import can_use_cap
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.state import MetaCap, Research
from newdawn.web.play.drawing_board.parts import part_of
from newdawn.web.play.visit import Visit
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES
from newdawn.web.ui.stats import Shown, shown_stats
from newdawn.web.ui.widgets import Notch, Steppers

Figures = dict[str, Shown]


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
    def changed(self, sent: QueryDict) -> QueryDict:
        """Return what was sent, with the change that the button or the menu that sent it asks for."""

    def extras(self, form: OrderForm, order: Any) -> dict[str, Any]:
        """Return what else the form shows. The order is None if it could not be worked out."""
        return {}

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

    def changed(self, sent: QueryDict) -> QueryDict:
        """Picking another type or base starts the caps afresh."""
        changed = self.visit.request.headers.get("HX-Trigger-Name")
        if changed not in ("metacap_type", "base"):
            return sent
        fresh = sent.copy()
        for name in [name for name in sent if name.startswith("caps-") or name == "fixes"]:
            del fresh[name]
        revision = self.revision_of(sent.get("base", "")) if changed == "base" else {}
        fresh["base"] = fresh["against"] = revision.get("base", "")
        fresh.update({f"caps-{key}": str(level) for key, level in revision.get("caps", {}).items()})
        return fresh

    def estimate(self, order: ResearchMetaCap) -> dict[str, Any]:
        found = estimate(order, self.briefing, self.visit.rules)
        measures = metacaps.Measures(found.size, found.cost, found.rating)
        pace = found.paces[min(order.doublings, len(found.paces) - 1)]
        new = MetaCap("", order.name, order.metacap_type, dict(order.caps))
        part = part_of(new, replace(self.research, metacaps={"": new}), self.visit.rules)
        figures = _of_part(measures, found.stats, self.visit.rules)
        return {"estimate": found, "pace": pace, "figures": figures, "picture": part.picture}

    def rivals(self) -> list[str]:
        return sorted(lookup.names(self.research.metacaps))

    def figures_of(self, name: str) -> Figures:
        other, rules = lookup.get(self.research.metacaps, name), self.visit.rules
        return _of_part(
            metacaps.measure(other.type, other.caps, rules), part_stats(other, self.research, rules), rules
        )


def _weapons_first(visit: Visit) -> dict[str, Any]:
    return dict(sorted(visit.rules.metacap_types.items(), key=lambda item: item[1].kind != "weapon"))


def _of_part(measures: metacaps.Measures, stats: dict[str, Total], rules: Ruleset) -> Figures:
    return shown_stats({name: Total(value) for name, value in measures._asdict().items()} | stats, rules)
