"""What can be put into a deal: how it is described, and how it changes hands."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from newdawn.atlas.places import Places, place_name
from newdawn.diplomacy.rules.deals.state import BatchOnOffer, Consignment, MetaCapOnOffer
from newdawn.economy.rules.cession import cede
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.desertion import change_sides
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation
from newdawn.military.rules.theatre import Military
from newdawn.research.rules.captures import copy_metacap
from newdawn.research.rules.discoveries import Occasion, reveal
from newdawn.research.rules.flaws import hidden_in
from newdawn.research.rules.state import MetaCap


def metacap_on_offer(metacap: MetaCap) -> MetaCapOnOffer:
    flaws = tuple(defect.flaw for defect in metacap.flaws)
    return MetaCapOnOffer(metacap.id, metacap.name, metacap.type, dict(metacap.caps), flaws)


def batch_on_offer(batch: Batch, nation: MilitaryNation, rules: MilitaryRules) -> BatchOnOffer:
    """Describes a batch to a buyer, with its parts, since a design's name proves nothing."""
    research = nation.research
    design = research.designs[batch.design]
    parts = tuple(_describe(research.metacaps[key], rules) for key in design.metacaps)
    return BatchOnOffer(batch.id, design.name, design.template, parts, batch.units)


def _describe(metacap: MetaCap | MetaCapOnOffer, rules: MilitaryRules) -> str:
    caps = (f"{rules.caps[key].name} {level}" for key, level in sorted(metacap.caps.items()))
    return " + ".join([rules.metacap_types[metacap.type].name, *caps])


def without_ids(consignment: Consignment) -> Consignment:
    return replace(
        consignment,
        batches=tuple(replace(each, id=None) for each in consignment.batches),
        metacaps=tuple(replace(each, id=None) for each in consignment.metacaps),
    )


def itemise(consignment: Consignment, places: Places, rules: MilitaryRules) -> list[str]:
    items = [f"{amount} {rules.goods[good].name}" for good, amount in sorted(consignment.goods.items())]
    items += [f"the hex {place_name(label, places)}" for label in consignment.hexes]
    for batch in consignment.batches:
        template = rules.templates[batch.template].name
        items.append(f"{batch.units} × {batch.design} ({template}: {', '.join(batch.parts)})")
    for metacap in consignment.metacaps:
        flaws = "".join(f"; flaw: {rules.flaws[key].name}" for key in metacap.flaws)
        items.append(f"the Meta-Cap {metacap.name} ({_describe(metacap, rules)}{flaws})")
    return items


def is_free(batch: Batch, nation: MilitaryNation) -> bool:
    return not (batch.broken or batch.carrier or cargo_of(nation, batch))


def shortfalls(
    consignment: Consignment, nation: MilitaryNation, rules: MilitaryRules, places: Places
) -> Iterator[str]:
    """Lists what the nation cannot hand over as promised. Nothing is sold on credit, nor is a capital."""
    for good, amount in sorted(consignment.goods.items()):
        if amount > nation.economy.stocks.get(good, 0):
            yield f"{amount} {rules.goods[good].name}"
    for label in consignment.hexes:
        if label not in nation.territory or label == nation.capital:
            yield f"the hex {place_name(label, places)}"
    for promised in consignment.batches:
        batch = nation.forces.batches.get(promised.id or "")
        if batch is None or not is_free(batch, nation) or batch_on_offer(batch, nation, rules) != promised:
            yield f"{promised.id} as it was offered"


def hand_over(giver: Military, taker: Military, consignment: Consignment, people: Mapping[str, int]) -> None:
    """Transfers the hexes, batches and Meta-Caps. `people` are the giver's civilians by hex."""
    for label in consignment.hexes:
        cede(giver.context, taker.context, label, people[label])
    for batch in consignment.batches:
        assert batch.id is not None
        change_sides(giver, taker, giver.nation.forces.batches[batch.id])
    for metacap in consignment.metacaps:
        assert metacap.id is not None
        _teach(giver.nation, taker.context, giver.nation.research.metacaps[metacap.id])


def _teach(seller: MilitaryNation, buyer: MilitaryContext, metacap: MetaCap) -> None:
    """Copies a Meta-Cap to the buyer, who gets every flaw and knows of those that the seller knows."""
    research = buyer.nation.research
    copy = copy_metacap(seller, metacap.id, buyer.nation, buyer.secrets)
    copy.researched, copy.service = True, max(copy.service, metacap.service)
    if copy.provenance and copy.provenance.source == "captured":
        copy.provenance = replace(copy.provenance, source="bought")
    research.projects = [project for project in research.projects if project.id != copy.id]
    known = {defect.flaw for defect in metacap.flaws}
    for defect in hidden_in(buyer.secrets, buyer.nation.id, copy.id):
        if defect.flaw in known:
            reveal(buyer, copy, defect, Occasion("sale"))
