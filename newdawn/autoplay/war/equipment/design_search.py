"""The search for a better design: among the parts that a faction has, and those it could research."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from newdawn.autoplay.war.roles import WARHEAD, Appraiser, Role
from newdawn.core.checks import THROWS, passes
from newdawn.core.lookup import in_order
from newdawn.core.schema import MAX_AMOUNT
from newdawn.core.shares import pro_rata
from newdawn.core.totals import ceil_div
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules import metacaps
from newdawn.research.rules.blueprint import Blueprint, Fitting
from newdawn.research.rules.catalogue import specs_for
from newdawn.research.rules.projects import proven_ancestor
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, MetaCap
from newdawn.research.rules.stats import DesignStat

# In percent: what a step must gain to be taken, and what a flaw usually takes from a design.
_LEAST_STEP = 1
_HARM_OF_A_FLAW = 15
_MOST_STEPS = 8
_PARTS_OF_A_TYPE = 4
# The percent of a design's slots that an overhaul gives to armour.
_ARMOR_SHARE = 45
_KINDS = ("propulsion", "weapon", "armor", "systems")


class Part(NamedTuple):
    """A Meta-Cap that exists, or with no `id` one that could be researched from `base`."""

    type: str
    caps: tuple[tuple[str, int], ...] = ()
    flaws: tuple[str, ...] = ()
    id: str | None = None
    base: str | None = None

    @classmethod
    def of(cls, metacap: MetaCap) -> "Part":
        flaws = tuple(defect.flaw for defect in metacap.flaws)
        return cls(metacap.type, tuple(metacap.caps.items()), flaws, metacap.id)


class Layout(NamedTuple):
    """A unit with at most one part of each kind, but for several copies of its weapon."""

    template: str
    parts: Mapping[str, Part]
    """By kind."""
    weapons: int = 1

    def fitted(self) -> list[Part]:
        copies = {"weapon": self.weapons}
        return [self.parts[kind] for kind in _KINDS if kind in self.parts for _ in range(copies.get(kind, 1))]

    def having(self, kind: str, part: Part | None) -> "Layout":
        others = {key: each for key, each in self.parts.items() if key != kind}
        return self._replace(parts=others | {kind: part} if part else others)


class Found(NamedTuple):
    merit: int
    layout: Layout


_Step = Callable[[Layout], Layout]
_MERIT = attrgetter("merit")


class DesignSearch:
    """Climbs from a design by single changes, and keeps those that raise its merit in one role."""

    def __init__(self, appraiser: Appraiser, role: Role, most_rolls: int) -> None:
        self._appraiser, self._role, self._most_rolls = appraiser, role, most_rolls
        self._now, self._rules = appraiser.now, appraiser.now.rules
        self._research = appraiser.now.nation.research
        self._heedless = appraiser.now.temperament.risks == "all"
        self._failures = 0 if self._heedless else THROWS - passes(self._rules.projects.design_target)
        self._slots: dict[str, int] = {}

    def assemble(self, starts: list[Design]) -> Found:
        """Returns the best layout of researched parts that it finds from these designs."""
        steps: list[_Step] = [
            *(partial(self._on_template, key) for key in self._templates()),
            *(partial(self._with_part, part) for part in self._parts()),
            lambda layout: layout.having("armor", None),
            lambda layout: layout.having("systems", None),
            lambda layout: layout._replace(weapons=layout.weapons + 1),
            lambda layout: layout._replace(weapons=max(1, layout.weapons - 1)),
        ]
        return max((self._climb(self._layout_of(each), steps) for each in starts), key=_MERIT)

    def improve(self, layout: Layout, kind: str) -> Found:
        """Returns the layout with the best successor to one of its parts, its known flaws researched out."""
        part = layout.parts[kind]
        successor = _successor(part)
        useful = self._useful_caps(part.type)
        changes = [(key, 1) for key in useful] + [(key, -1) for key, _ in part.caps]
        # Prices are rounded up, so one level of a drawback may save nothing where two do.
        changes += [(key, 2) for key in useful if self._rules.caps[key].role == "drawback"]
        steps: list[_Step] = [partial(self._with_cap, kind, key, change) for key, change in changes]
        # At the most rolls that it dares, a new cap can come in only in the place of another.
        new = (key for key in useful if self._serves_role(key) and key not in dict(part.caps))
        steps += [partial(self._in_place_of_largest, kind, key) for key in new]
        room = self._size(layout, part) - self._excess_slots(layout) // (
            layout.weapons if kind == "weapon" else 1
        )
        larger = filter(None, (self._grown(successor, rolls, room) for rolls in self._leaps()))
        starts = (layout.having(kind, each) for each in (successor, *larger))
        return self._climb(max(starts, key=self._merit), steps)

    def overhaul(self, layout: Layout) -> Found | None:
        """Returns the layout with a larger weapon and larger armour, which must share its slots anew."""
        if not {"weapon", "armor"} <= layout.parts.keys():
            return None
        layout = layout._replace(weapons=1)
        weapon, armor = (_successor(layout.parts[kind]) for kind in ("weapon", "armor"))
        room = self._size(layout, weapon) + self._size(layout, armor) - self._excess_slots(layout)
        found = []
        for rolls in self._leaps():
            plate = self._grown(armor, rolls // 2, room * _ARMOR_SHARE // 100)
            if plate and (gun := self._grown(weapon, rolls - rolls // 2, room - self._size(layout, plate))):
                both = layout.having("weapon", gun).having("armor", plate)
                found.append(Found(self._merit(both), both))
        return max(found, key=_MERIT, default=None)

    def _leaps(self) -> list[int]:
        return sorted({0, self._most_rolls // 2, self._most_rolls})

    def _grown(self, part: Part, rolls: int, room: int) -> Part | None:
        """Returns the part scaled up as far as these rolls allow, with just enough Compact to fit.

        Single steps would not get that far. It is None for a part that is too new to build on.
        """
        rules, caps, compact = self._rules, dict(part.caps), _compact(self._rules)
        weights = {key: level for key, level in caps.items() if rules.caps[key].role == "positive"}
        if not weights or not compact or (self.rolls(part) and not self._heedless):
            return None
        rating = metacaps.rating(caps, rules)
        top = rules.designs.refined_above + rules.designs.most_refinement
        for wanted in range(min(top, rating + ceil_div(rating, 2) + rolls), rating, -1):
            squeezed = max(caps.get(compact, 0), ceil_div(wanted - room, 2))
            levels = pro_rata(wanted - squeezed, {key: each * wanted for key, each in weights.items()})
            levels = {key: min(each, rules.caps[key].max_level) for key, each in levels.items()}
            grown = part._replace(
                caps=tuple(sorted(each for each in (levels | {compact: squeezed}).items() if each[1]))
            )
            if self._is_legal(grown) and self.rolls(grown) <= rolls:
                return grown
        return None

    def _size(self, layout: Layout, part: Part) -> int:
        return _size_in(layout.template, part.type, part.caps, self._rules)

    def with_new_propulsion(self, layout: Layout) -> Found | None:
        """Returns the layout with the best of the propulsions that it could have and has never researched."""
        had = {each.type for each in self._research.metacaps.values() if each.researched or not each.origin}
        layouts = [
            layout.having("propulsion", Part(key))
            for key, entry in self._rules.metacap_types.items()
            if entry.kind == "propulsion" and self._role.domain in entry.tags
            if key not in had and self._can_make(key, {})
        ]
        return max((Found(self._merit(each), each) for each in layouts), key=_MERIT, default=None)

    def rolls(self, part: Part) -> int:
        """Returns the rolls for flaws that researching a part would bring."""
        base = self._research.metacaps[part.base] if part.base else None
        proven = proven_ancestor(base, self._research, self._rules)
        return metacaps.growth_rolls(dict(part.caps), proven.caps if proven else {}, self._rules)

    def _climb(self, start: Layout, steps: list[_Step]) -> Found:
        """A step that does not help is not tried again, which saves most of the work."""
        best = Found(self._merit(start), start)
        for _ in range(_MOST_STEPS):
            tried = [(Found(self._merit(layout := step(best.layout)), layout), step) for step in steps]
            better = [each for each in tried if each[0].merit * 100 > best.merit * (100 + _LEAST_STEP)]
            if not better:
                break
            best = max((found for found, _ in better), key=_MERIT)
            steps = [step for _, step in better]
        return best

    def _merit(self, layout: Layout) -> int:
        """Returns its merit, less what its flaw rolls are likely to cost. It is 0 if it is not allowed."""
        new = [part for part in layout.parts.values() if part.id is None]
        if self._excess(layout) > 0 or not all(map(self._is_legal, new)):
            return 0
        specs, rolls = self._specs(layout), sum(map(self.rolls, new))
        if rolls > self._most_rolls or specs.slots_used > specs[DesignStat.SLOTS]:
            return 0
        risk = rolls * _HARM_OF_A_FLAW * self._failures
        return self._appraiser.merit(self._role, specs) * max(0, 100 * THROWS - risk) // (100 * THROWS)

    def _specs(self, layout: Layout) -> Specs:
        fittings = tuple(Fitting(each.type, each.caps, each.flaws, False) for each in layout.fitted())
        plan = Blueprint(layout.template, fittings, ())
        return specs_for(plan, self._now.catalogue.national_modifiers, self._rules)

    def _excess(self, layout: Layout) -> int:
        """Returns how many slots or parts it has too many. It is far cheaper than working the design out."""
        return max(
            self._excess_slots(layout), len(layout.fitted()) - self._rules.templates[layout.template].parts
        )

    def _excess_slots(self, layout: Layout) -> int:
        if layout.template not in self._slots:
            self._slots[layout.template] = self._specs(Layout(layout.template, {}))[DesignStat.SLOTS]
        return sum([self._size(layout, each) for each in layout.fitted()]) - self._slots[layout.template]

    def _is_legal(self, part: Part) -> bool:
        return not any(metacaps.illegalities(part.type, dict(part.caps), self._rules))

    def _layout_of(self, design: Design) -> Layout:
        """Returns a design's largest part of each kind that the role has a use for."""
        ratings = self._now.briefing.metacaps
        owned = [self._research.metacaps[key] for key in design.metacaps]
        parts: dict[str, Part] = {
            kind: Part.of(each)
            for each in sorted(owned, key=lambda each: ratings[each.id].rating)
            if self._suits(kind := self._rules.metacap_types[each.type].kind, each.caps)
        }
        copies = design.metacaps.count(parts["weapon"].id or "") if "weapon" in parts else 1
        return Layout(design.template, parts, copies)

    def _suits(self, kind: str, caps: Mapping[str, int]) -> bool:
        if kind == "systems":
            return any(map(self._serves_role, caps))
        return kind == "propulsion" or (self._role.armed and kind in _KINDS)

    def _serves_role(self, key: str) -> bool:
        cap, stats = self._rules.caps[key], self._role.stats
        if self._rules.is_warhead(key):
            return WARHEAD in stats
        return cap.role == "positive" and any(each.stat in stats for each in cap.modifiers)

    def _templates(self) -> list[str]:
        return [key for key in self._research.templates if self._rules.templates[key].host == "unit"]

    def _parts(self) -> Iterator[Part]:
        """Yields the newest few of each type that it can make, and that have no successor."""
        rules, known = self._rules, [each for each in in_order(self._research.metacaps) if each.researched]
        superseded = {each.base for each in known if each.service}
        for key, entry in rules.metacap_types.items():
            if entry.kind == "propulsion" and self._role.domain not in entry.tags:
                continue
            usable = [
                each
                for each in known
                if each.type == key and each.id not in superseded and not each.frame_of
                if self._suits(entry.kind, each.caps) and self._can_make(key, each.caps)
            ]
            yield from map(Part.of, usable[-_PARTS_OF_A_TYPE:])

    def _can_make(self, metacap_type: str, caps: Mapping[str, int]) -> bool:
        return not metacaps.beyond_technology(metacap_type, caps, self._research.levels, self._rules)

    def _useful_caps(self, metacap_type: str) -> list[str]:
        """Returns the caps that serve the role, and the drawbacks that might pay for them."""
        tags = metacaps.type_tags(metacap_type, self._rules)
        return [
            key
            for key, cap in self._rules.caps.items()
            if tags.intersection(cap.fits) and cap.host != "structure"
            if not self._rules.is_a_rivals("caps", key)
            if (cap.role == "drawback" or self._serves_role(key)) and self._can_make(metacap_type, {key: 1})
        ]

    def _on_template(self, template: str, layout: Layout) -> Layout:
        return self._filled(layout._replace(template=template))

    def _with_part(self, part: Part, layout: Layout) -> Layout:
        kind = self._rules.metacap_types[part.type].kind
        changed = layout.having(kind, part)
        return self._filled(changed) if kind == "weapon" or self._excess(changed) > 0 else changed

    def _filled(self, layout: Layout) -> Layout:
        """Returns the layout with as many weapons as fit."""
        counts = range(self._rules.templates[layout.template].parts, 1, -1) if self._role.armed else ()
        fitting = (layout._replace(weapons=count) for count in counts)
        return next((each for each in fitting if self._excess(each) <= 0), layout._replace(weapons=1))

    def _with_cap(self, kind: str, key: str, change: int, layout: Layout) -> Layout:
        """Returns the layout with a cap changed, and if need be made compact or with fewer weapons."""
        changed = _changed(layout, kind, key, change)
        compact = _compact(self._rules)
        if self._excess(changed) <= 0:
            return changed
        ways = [self._filled(changed), *([_changed(changed, kind, compact, 1)] if compact else [])]
        return max(ways, key=self._merit)

    def _in_place_of_largest(self, kind: str, key: str, layout: Layout) -> Layout:
        """Returns the layout with a level moved to this cap from the part's largest other one."""
        others = {
            cap: level for cap, level in layout.parts[kind].caps if cap != key and self._serves_role(cap)
        }
        largest = max(others, key=others.__getitem__, default=None)
        return _changed(_changed(layout, kind, largest, -1), kind, key, 1) if largest else layout


def _successor(part: Part) -> Part:
    return part._replace(flaws=(), id=None, base=part.id or part.base)


@lru_cache(maxsize=16)
def _compact(rules: Ruleset) -> str | None:
    return next((key for key, cap in rules.caps.items() if cap.role == "compact"), None)


@lru_cache(maxsize=4096)
def _size_in(template: str, metacap_type: str, caps: tuple[tuple[str, int], ...], rules: Ruleset) -> int:
    """Returns the slots that a part takes. One that is barred from the template takes more than any has."""
    only = rules.metacap_types[metacap_type].templates
    return (
        MAX_AMOUNT
        if only and template not in only
        else metacaps.measure(metacap_type, dict(caps), rules).size
    )


def _changed(layout: Layout, kind: str, key: str, change: int) -> Layout:
    part = layout.parts[kind]
    caps = dict(part.caps)
    caps[key] = caps.get(key, 0) + change
    kept = tuple(sorted(each for each in caps.items() if each[1] > 0))
    return layout.having(kind, part._replace(caps=kept))
