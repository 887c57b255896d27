"""Scavengers, who have no economy: they live off ruins and off their neighbours."""

from newdawn.core import lookup
from newdawn.core.dice import SEALED
from newdawn.core.goods import INDUSTRY, multiplied
from newdawn.core.totals import ceil_div, scaled
from newdawn.factions.rules.population import change_citizens
from newdawn.factions.rules.support import add_support_change
from newdawn.military.rules.batches import crews, muster
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.state import MilitaryContext
from newdawn.military.rules.terrain import entry_cost, mobility_of
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.stats import DesignStat


def is_scavenger(military: Military) -> bool:
    return military.context.factions[military.nation.id].role == "scavengers"


def _camps(military: Military) -> list[str]:
    context = military.context
    return [
        label
        for label in context.nation.territory
        if context.rules.map.ruins in context.hexes[label].features
    ]


def _majors(context: MilitaryContext) -> int:
    return sum(each.role == "major" and not each.fallen for each in context.factions.values())


def band_size(context: MilitaryContext) -> int:
    """Returns the units that each camp keeps up, with what the hoard has added."""
    rules = context.rules.scavengers
    if rules.growth is None:
        return rules.band
    grown = context.nation.forces.hoard // (rules.growth.points_per_unit * max(1, _majors(context)))
    return max(rules.band, min(rules.growth.largest_band, rules.band + grown))


def _band_design(context: MilitaryContext) -> str:
    """Returns the id of the design that new bands have: the last that the hoard has earned."""
    rules, hoard = context.rules.scavengers, context.nation.forces.hoard // max(1, _majors(context))
    designs, arms = context.nation.research.designs, rules.growth.arms if rules.growth else ()
    # Scavengers from a scenario need not have every stock design.
    earned = [each for each in arms if each.points <= hoard and lookup.find(designs, each.design)]
    name = max(earned, key=lambda each: each.points).design if earned else rules.design
    return lookup.get(designs, name).id


def will_return(military: Military) -> bool:
    """Returns whether these are scavengers who come back after they have lost everything."""
    growth = military.context.rules.scavengers.growth
    return is_scavenger(military) and growth is not None and growth.camps > 0


def forage(military: Military) -> None:
    """Gives scavengers what their camps yield, which grows with the price of their bands."""
    if is_scavenger(military):
        context, rules = military.context, military.context.rules.scavengers
        first = lookup.get(military.nation.research.designs, rules.design).id
        price, first_price = (
            military.catalogue[key].price[INDUSTRY] for key in (_band_design(context), first)
        )
        bands = len(_camps(military)) * band_size(context) * price
        gathered = multiplied(rules.forage, bands, per=rules.band * first_price)
        context.ledger.receive(gathered, "Foraging")


def regroup(military: Military) -> None:
    """Replaces the scavengers' losses every few months, one band at a time, at their emptiest camp."""
    context, nation, rules = military.context, military.nation, military.context.rules.scavengers
    if not is_scavenger(military) or context.month % rules.regroup_months or not (camps := _camps(military)):
        return
    design, batches = _band_design(context), nation.forces.batches.values()
    band, crew = band_size(context), max(1, military.catalogue[design][DesignStat.CREW])
    wanted = band * len(camps) - sum(batch.heads for batch in batches)
    if band > rules.band:
        per_camp = max(rules.citizens, band * crew if rules.growth and rules.growth.arms else 0)
        change_citizens(context, "Drifters", max(0, per_camp * len(camps) - nation.citizens))
    able = (nation.citizens - crews(nation, military.catalogue)) // crew
    if (units := min(band, wanted, able)) > 0:
        camp = min(camps, key=lambda label: sum(batch.heads for batch in batches if batch.hex == label))
        count_units(context, "gathered", units)
        batch = muster(nation, design, camp, units, context.month, context.rules)
        context.tell("regrouped", f"{batch.id} has gathered at {camp}.", hex=camp, batches=[batch.id])


def would_settle(theatre: Theatre, label: str) -> bool:
    """Whether scavengers would settle in a hex: they take only ruins where nothing has been built."""
    place = theatre.hexes[label]
    owner = theatre.militaries.get(place.owner or "")
    built = owner is not None and any(each.hex == label for each in owner.nation.economy.structures.values())
    return theatre.rules.map.ruins in place.features and not built


def grow(theatre: Theatre) -> None:
    """Adds the month's salvage to the scavengers' hoard, and now and then brings new bands to the ruins."""
    if (growth := theatre.rules.scavengers.growth) is None:
        return
    for military in filter(is_scavenger, theatre.militaries.values()):
        context, nation = military.context, military.nation
        if context.factions[nation.id].fallen:
            continue
        ruins, before = _unguarded_ruins(theatre, military), band_size(context)
        nation.forces.hoard += nation.economy.scrap + growth.per_ruin * len(ruins)
        if (band := band_size(context)) > before:
            context.tell("bands_grew", f"Your hoard is enough to keep {band} units at each camp.")
        if context.month % growth.return_months == 0:
            _return_to(theatre, military, ruins, ceil_div(_majors(context) * growth.camps, 100))


def _unguarded_ruins(theatre: Theatre, scavengers: Military) -> list[str]:
    """Returns the ruins in which nobody else has a structure or a batch."""
    guarded = {
        each.hex
        for military in theatre.militaries.values()
        if military is not scavengers
        for things in (military.nation.economy.structures, military.nation.forces.batches)
        for each in things.values()
    }
    ruins = theatre.rules.map.ruins
    return sorted(at for at, place in theatre.hexes.items() if ruins in place.features and at not in guarded)


def _return_to(theatre: Theatre, military: Military, ruins: list[str], camps: int) -> None:
    """Gathers a band in a ruin for each camp that they lack, while they have fewer than a band for each."""
    context, nation, rules = military.context, military.nation, theatre.rules
    specs = military.catalogue[design := _band_design(context)]
    band, mobility = band_size(context), mobility_of(specs, rules)
    heads = sum(each.heads for each in nation.forces.batches.values())
    sites = [
        at for at in ruins if at not in nation.territory and entry_cost(theatre.hexes[at], mobility, rules)
    ]
    for number in range(min(camps - len(_camps(military)), camps - heads // band, len(sites))):
        label = theatre.dice.cup(SEALED, nation.id).choose(f"return/{number}", "Where a band gathers", sites)
        sites.remove(label)
        change_citizens(context, "Drifters", band * specs[DesignStat.CREW])
        count_units(context, "gathered", band)
        batch = muster(nation, design, label, band, context.month, rules)
        context.tell("regrouped", f"{batch.id} has gathered at {label}.", hex=label, batches=[batch.id])
        if owner := theatre.militaries.get(theatre.hexes[label].owner or ""):
            owner.context.warn(
                "scavengers_gathered",
                f"{nation.name} have gathered in your unguarded ruins at {owner.context.hex_name(label)}, "
                "and will make a camp there unless they are driven off.",
                label,
                hex=label,
            )


def plunder(theatre: Theatre, held: dict[str, list[str]]) -> None:
    """Has scavengers rob the factions whose hexes they hold unopposed, each at most once a month."""
    raids: dict[str, tuple[Military, str]] = {}
    for label in sorted(held):
        owner = theatre.hexes[label].owner
        for raider in (theatre.militaries[key] for key in held[label]):
            if owner in theatre.militaries and is_scavenger(raider) and owner in raider.nation.enemies:
                raids.setdefault(owner, (raider, label))
    rules = theatre.rules.scavengers
    for key, (raider, label) in raids.items():
        victim = theatre.militaries[key].context
        loot = {good: scaled(max(0, victim.ledger.held(good)), share) for good, share in rules.loot.items()}
        victim.ledger.pay(loot, "Raided")
        raider.context.ledger.receive(loot, "Plunder")
        if rules.growth:
            raider.nation.forces.hoard += sum(loot.values()) // rules.growth.loot_per_point
        add_support_change(victim, "Raided", rules.raided)
        victim.warn(
            "raided",
            f"{raider.nation.name} are plundering {victim.hex_name(label)}, "
            "and will until they are driven off.",
            hex=label,
        )
        raider.context.tell("plundered", f"You have plundered {raider.context.hex_name(label)}.", hex=label)
