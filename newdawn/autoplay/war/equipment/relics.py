"""Relics: ruins are searched for them, and what is found is fitted to the troops that gain most by it."""

from collections.abc import Iterator

from msgspec.structs import replace

from newdawn.atlas.hexes import distance
from newdawn.autoplay.civil.naming import unused_name
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import Deployment
from newdawn.autoplay.war.roles import LINE
from newdawn.core.goods import INDUSTRY, WEALTH, Bill
from newdawn.core.totals import ceil_div
from newdawn.military.rules.organisation import Split
from newdawn.military.rules.refits import Refit
from newdawn.military.rules.relics.search import Search, can_search, is_relic, own_ruins, strength
from newdawn.military.rules.state import Batch
from newdawn.military.rules.upkeep import in_supply
from newdawn.research.rules.captures import Study, lessons_in
from newdawn.research.rules.designs import DrawUp, Placement, Retire
from newdawn.research.rules.state import Design, MetaCap, Mount
from newdawn.research.rules.stats import DesignStat

# A ruin is given up after this many searches, or one more if a rumour covers it.
_SEARCHES = 2
# The percent of the guards' strength that it sends against them.
_MARGIN = 130
# With fewer months left, a relic could not be studied and used.
_TOO_LATE = 8
# The gain in a batch's ability, in percent, that is worth a refit.
_WORTH_FITTING = 15


def search_ruins(war: War, troops: Deployment) -> None:
    """Sends idle troops to search one of its ruins, the rumoured first."""
    now, rules = war.now, war.now.rules.relics
    if rules is None or not now.temperament.pioneers or war.months_left < _TOO_LATE:
        return
    if now.held(WEALTH) < 4 * rules.price or war.is_outnumbered:
        return
    idle = [each for each in troops.idle() if can_search(each, now, now.catalogue)]
    for label, guards in _prospects(war) if idle else ():
        if party := _party(war, troops, idle, label, guards):
            name = now.hex_name(label)
            why = f"where rumour puts a relic with guards of strength {guards}" if guards else "for a relic"
            for batch, units in party:
                troops.assign(batch, label, f"search the ruins at {name}", units)
            if all(_arrives(troops, batch, label) for batch, _ in party):
                now.add(Search(hex=label), f"Search the ruins at {name}, {why}.")
            return


def _prospects(war: War) -> list[tuple[str, int]]:
    """Returns the ruins that are worth a search, each with the guards that it may have."""
    forces, found = war.now.nation.forces, []
    for label in own_ruins(war.now, war.now.rules):
        rumours = [each for each in forces.rumours if each.covers(label)]
        tried = forces.searches.get(label, 0)
        if tried < _SEARCHES + bool(rumours) and label not in forces.relics_found:
            guards = max((each.guards for each in rumours), default=0)
            found.append((tried, not rumours, label, guards))
    return [(label, guards) for *_, label, guards in sorted(found) if label not in war.opposition]


def _arrives(troops: Deployment, batch: Batch, label: str) -> bool:
    return batch.hex == label or troops.near(batch).get(label) == 1


def _party(
    war: War, troops: Deployment, idle: list[Batch], label: str, guards: int
) -> list[tuple[Batch, int]]:
    """Returns the nearest troops that are enough for the guards, with the units of each, or else none."""
    mass, needed, party = war.landmass, max(1, guards * _MARGIN // 100), []
    close = [each for each in idle if mass.get(each.hex) == mass.get(label)]
    if war.foes or war.victim:
        close = [each for each in close if _arrives(troops, each, label)]
    for batch in sorted(close, key=lambda each: distance(each.hex, label)):
        price = max(1, strength(batch, war.now.catalogue) // batch.units)
        units = min(troops.free[batch.id], ceil_div(needed, price))
        party.append((batch, units))
        if (needed := needed - units * price) <= 0:
            return party
    return []


def _held(war: War) -> list[MetaCap]:
    nation = war.now.nation
    return [each for key in nation.forces.systems if is_relic(each := nation.research.metacaps[key])]


def study_relics(war: War) -> None:
    now = war.now
    for relic in _held(war) if war.months_left >= _TOO_LATE // 2 else ():
        reason = f"Study {relic.name}, so that it can be fitted to your troops."
        if now.budget.arms_teams > 0 and now.order(Study(metacap=relic.id), reason):
            now.budget.take_team()


def fit_relics(war: War) -> None:
    """Fits a studied relic to the troops that gain most. It precedes merging, which would undo a split."""
    now = war.now
    for relic in (each for each in _held(war) if each.researched and not war.is_outnumbered):
        held = _to_fit(war, relic)
        options = [
            (gain * min(held, batch.units), batch.heads <= held, batch, order)
            for batch in war.batches("ground")
            if not batch.carrier and in_supply(batch.hex, now.nation, now.rules)
            if 2 * batch.units >= held > 0
            for gain, order in _fittings(war, batch, relic)
        ]
        # A batch that is small enough goes first, as it may have been detached for this.
        for _, enough, batch, order in sorted(options, key=lambda each: (not each[1], -each[0]))[:1]:
            if _refit(war, batch, order, relic) if enough else _detach(war, batch, order, relic):
                return


def _to_fit(war: War, relic: MetaCap) -> int:
    """Returns how many it holds, less those that `salvage` is still to take apart for technology."""
    forces, rules = war.now.nation.forces, war.now.rules
    lessons = min(rules.salvage.most_insight, lessons_in(relic, rules)) - forces.insight.get(relic.id, 0)
    return forces.systems[relic.id] - max(0, lessons)


def _bill(war: War, batch: Batch, order: DrawUp) -> Bill | None:
    """Returns the price of a refit to a design that is still to be drawn up, or None if it is too dear."""
    now = war.now
    design = order.drawn(order.name, now.nation.research)
    now.nation.research.designs[design.id] = design
    bill = Refit(target=batch.id, design=design.id).bill(now.nation, batch, design, now.rules)
    del now.nation.research.designs[design.id]
    return bill if bill[INDUSTRY] <= now.capacity(INDUSTRY) // 2 and now.budget.has_goods(bill) else None


def _detach(war: War, batch: Batch, order: DrawUp, relic: MetaCap) -> bool:
    now, units = war.now, _to_fit(war, relic)
    reason = f"Detach {units} from {batch.id}, which is as many as you can fit with {relic.name} next month."
    affordable = _bill(war, replace(batch, units=units, disabled=0), order) is not None
    if detached := affordable and now.order(Split(batch=batch.id, units=units), reason):
        batch.units -= units
    return detached


def _refit(war: War, batch: Batch, order: DrawUp, relic: MetaCap) -> bool:
    """Draws up the design, refits the batch to it, and retires it, since no more of it can be built."""
    now = war.now
    if (bill := _bill(war, batch, order)) is None:
        return False
    with now.because(f"Fit {relic.name} to {batch.id}, which it will make much stronger."):
        for each in (order, Refit(target=batch.id, design=order.name), Retire(design=order.name)):
            now.add(each)
    now.budget.spend(bill)
    # No other adviser may count on these systems, or merge this batch.
    del now.nation.forces.systems[relic.id], now.nation.forces.batches[batch.id]
    return True


def _fittings(war: War, batch: Batch, relic: MetaCap) -> Iterator[tuple[int, DrawUp]]:
    """Yields each legal design that the relic would much improve the batch's to, with the gain a unit."""
    now, research = war.now, war.now.nation.research
    old = research.designs[batch.design]
    if any(is_relic(research.metacaps[key]) for key in old.metacaps):
        return
    name = unused_name(f"Relic {old.name}", (each.name for each in research.designs.values()))
    before = LINE.ability(war.appraiser, now.catalogue[old.id])
    for parts in _with_relic(war, old, relic):
        specs = now.catalogue.appraise(replace(old, parts=parts))
        if specs.slots_used > specs[DesignStat.SLOTS]:
            continue
        # The order's own check is slow, so it comes last.
        if (after := LINE.ability(war.appraiser, specs)) * 100 > before * (100 + _WORTH_FITTING):
            placements = tuple(Placement(metacap=each.metacap, holds=each.holds) for each in parts)
            order = DrawUp(name=name, template=old.template, parts=placements, materials=old.materials)
            if all(each.severity != "error" for each in order.check(now, now.rules)):
                yield after - before, order


def _with_relic(war: War, design: Design, relic: MetaCap) -> Iterator[tuple[Mount, ...]]:
    """Yields the design's parts with the relic added, and with it in place of each but the propulsion."""
    types, metacaps = war.now.rules.metacap_types, war.now.nation.research.metacaps
    yield (*design.parts, Mount(relic.id))
    for place, mount in enumerate(design.parts):
        if types[metacaps[mount.metacap].type].kind != "propulsion":
            yield (*design.parts[:place], Mount(relic.id), *design.parts[place + 1 :])
