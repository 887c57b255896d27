"""The parts of a summary about other factions, the map, and the forces on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from newdawn.atlas.hexes import column_and_row, distance, fringe
from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.deals.wares import itemise
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.hosting.player.summary.markup import at_most, name, prose
from newdawn.military.rules.appearance import group_name, grouped
from newdawn.military.rules.state import Batch

MOST_SIGHTINGS = 8
# From here up, a batch's morale is not worth the room.
HIGH_MORALE = 80


def factions(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    nation = briefing.nation
    for rival in in_order(briefing.factions):
        if rival.id != nation.id and not rival.fallen:
            yield f"{rival.id} {name(rival.name)}: {', '.join([rival.role, *_ties(rival.id, briefing)])}"
    for deal in in_order(nation.deals):
        state = "agreed" if deal.since is not None else "you offered" if deal.ours else "offered to you"
        give, get = (
            prose(", ".join(itemise(each, briefing.places, rules))) or "nothing"
            for each in (deal.give, deal.get)
        )
        yield f"Deal {deal.id} with {deal.partner} ({state}): give {give}, get {get}, months {deal.months}"


def _ties(faction: str, briefing: Briefing) -> Iterator[str]:
    nation = briefing.nation
    if relation := nation.relations.get(faction):
        held = {
            "at war with you": relation.war,
            "your ally": relation.alliance,
            "trades with you": relation.trade,
            f"truce until month {relation.truce_until}": relation.truce_until > briefing.month,
        }
        yield from (words for words, holds in held.items() if holds)
    for offer in nation.offers:
        if faction in (offer.by, offer.to):
            terms = f" ({prose(offer.terms)})" if offer.terms else ""
            yield f"{'offers' if offer.by == faction else 'you offered'} {offer.treaty}{terms}"
    if briefing.scores and faction in briefing.scores:
        yield f"score {briefing.scores[faction]}"


def land(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    nation = briefing.nation
    if not nation.territory:
        return
    yield f"Yours, with the capital at {nation.capital}: {_labels(nation.territory)}"
    border = defaultdict(list)
    for label in fringe(nation.territory):
        if (seen := nation.chart.get(label)) and not rules.terrain[seen.terrain].water:
            border[seen.owner or "unclaimed"].append(label)
    yield from (f"Next to yours, {owner}: {_labels(labels)}" for owner, labels in sorted(border.items()))


def forces(briefing: Briefing) -> Iterator[str]:
    """Yields every batch, under its army and its hex. None is left out, since orders need their ids."""
    stacks = defaultdict(list)
    for batch in in_order(briefing.nation.forces.batches):
        stacks[batch.army or "", batch.hex].append(_batch(batch))
    for (army, label), batches in sorted(stacks.items()):
        yield f"{f'Army {name(army)} at' if army else 'At'} {label}: {', '.join(batches)}"


def _batch(batch: Batch) -> str:
    details = (
        f"{batch.id}{f' {name(batch.name)}' if batch.name else ''} ({batch.units} of {batch.design})",
        batch.disabled and f"{batch.disabled} disabled",
        "Broken" if batch.broken else batch.morale < HIGH_MORALE and f"morale {batch.morale}",
        batch.stance != "defend" and batch.stance,
        batch.carrier and f"aboard {batch.carrier}",
        batch.destination and f"to {batch.destination}",
        batch.duty and f"{batch.duty.kind} {batch.duty.hex}",
    )
    return " ".join(each for each in details if isinstance(each, str))


def sightings(briefing: Briefing, rules: Ruleset) -> list[str]:
    """Returns what was last seen in each hex, the nearest to the nation's land or forces first."""
    nation, found = briefing.nation, []
    ours = {*nation.territory, *(each.hex for each in nation.forces.batches.values())}
    for label, seen in nation.forces.observations.items():
        if groups := grouped(each for each in seen.contacts if each.propulsion or each.armed):
            units = ", ".join(f"{prose(group_name(each, rules))} of {each.first.faction}" for each in groups)
            when = f" in month {seen.month}" if seen.month < briefing.month else ""
            away = min((distance(label, each) for each in ours), default=0)
            found.append((away, -sum(each.units for each in groups), f"At {label}{when}: {units}"))
    return at_most(MOST_SIGHTINGS, [line for *_, line in sorted(found)], "briefing/")


def _labels(labels: Iterable[str]) -> str:
    return " ".join(sorted(labels, key=column_and_row))
