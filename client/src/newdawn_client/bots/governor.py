"""A bot that plays the standard rules soundly and peacefully, from its briefing alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from newdawn_client import Briefing, Order
from newdawn_client.hexes import distance
from newdawn_client.types import Batch

PIONEERS = 4
SAVINGS = 100
TREATIES = 3
# For each line of production: its good, the structure that makes it, and the least stock to keep.
LINES = {
    "food": ("food", "Farm", 200),
    "water": ("water", "Waterworks", 200),
    "supplies": ("supplies", "Cannery", 60),
    "fuel_from_oil": ("fuel", "Refinery", 60),
    "oil": ("oil", "Oil Well", 30),
    "iron": ("iron", "Iron Mine", 120),
    "copper": ("copper", "Copper Mine", 30),
}
# The structures whose part it improves, each with its cap. Refinement lets a worker make more.
IMPROVED = {"Factory": "factory", "Farm": "agriculture", "Laboratory": "lab"}
# The first level is a leap, which risks flaws. The second is a safe step from it, once it is proven.
LEVELS = (11, 17)
RESEARCH_FOR_PROJECTS = 16
CITIZENS_PER_FACTORY = 2500


def play(briefing: Briefing) -> Iterator[Order]:
    if briefing["nation"]["creation_points"] is not None:
        yield {"type": "found", "preset": "builder"}
    yield from budget(briefing)
    yield from research(briefing)
    yield from build(briefing)
    yield from expand(briefing)
    yield from negotiate(briefing)


def budget(briefing: Briefing) -> Iterator[Order]:
    """Set mobilisation, the research commitment and limits on production, and cash precious goods.

    Idle Industry and Research earn Wealth, and mobilising over 60% of what has workers tires the people.
    """
    nation, outlook, report = briefing["nation"], briefing["outlook"], briefing["report"]
    stocks = nation["economy"]["stocks"]
    staffed = {"industry": outlook["industry"]["value"], "research": outlook["research"]["value"]}
    staffed |= {work["key"]: work["staffed"] for work in (report["works"] if report else ())}
    is_building = nation["economy"]["queue"] or any(build(briefing))
    share = 15 if not is_building else 60 if stocks["wealth"] > SAVINGS else 35
    labs = staffed["research"] * 60 // 100
    yield {"type": "mobilise", "flow": "industry", "points": staffed["industry"] * share // 100}
    yield {"type": "mobilise", "flow": "research", "points": labs}
    # A commitment is served before projects. It can rise during the year, and cannot fall.
    spare = (labs * outlook["research_multiplier"] - RESEARCH_FOR_PROJECTS) * 3 // 4
    yield {"type": "commit", "points": max(spare, nation["research"]["commitment_floor"])}
    if briefing["month"] == 1:
        yield {"type": "priority", "sector": "labs", "rank": 6}
        yield {"type": "priority", "sector": "factories", "rank": 7}
    for line, wanted in outputs_wanted(briefing).items():
        yield {"type": "produce", "product": line, "limit": wanted}
    for good in ("gold", "silver", "gems"):
        if stocks.get(good):
            yield {"type": "cash", "good": good, "amount": stocks[good]}


def outputs_wanted(briefing: Briefing) -> dict[str, int]:
    """Return what each line should make: what was used last month, and a little toward three months' stock.

    Making no more than that frees workers for the factories.
    """
    stocks, report = briefing["nation"]["economy"]["stocks"], briefing["report"]
    used = Counter[str]()
    for account in report["ledger"] if report else ():
        used[account["good"]] = -sum(min(0, line["amount"]) for line in account["lines"])
    return {
        line: max(0, used[good] + (max(least, 3 * used[good]) - stocks.get(good, 0)) // 6)
        for line, (good, _, least) in (LINES.items() if report else ())
    }


def research(briefing: Briefing) -> Iterator[Order]:
    """Research a better part when the last is proven, and draw up a structure round each new one."""
    known = briefing["nation"]["research"]
    drawn = {each["name"] for each in known["designs"].values()}
    for structure, cap in IMPROVED.items():
        parts = (each for each in known["metacaps"].values() if cap in each["caps"] and not each["origin"])
        part = max(parts, key=lambda each: each["caps"][cap], default=None)
        if part is None or not part["researched"]:
            continue
        higher = [level for level in LEVELS if level > part["caps"][cap]]
        if part["base"] and part["name"] not in drawn:
            yield {
                "type": "design",
                "name": part["name"],
                "template": "structure_m",
                "parts": [{"metacap": part["id"]}],
            }
        elif higher and briefing["metacaps"][part["id"]]["proven"]:
            yield {
                "type": "metacap",
                "name": f"{structure} {higher[0]}",
                "metacap_type": part["type"],
                "caps": {cap: higher[0]},
                "base": part["id"],
                "fixes": sorted({each["flaw"] for each in part["flaws"]}),
            }


def build(briefing: Briefing) -> Iterator[Order]:
    """Order the most pressing thing that the faction has materials for, if its queue is short."""
    nation = briefing["nation"]
    designs = {
        each["name"]: key for key, each in nation["research"]["designs"].items() if not each["retired"]
    }
    queue, stocks = nation["economy"]["queue"], nation["economy"]["stocks"]
    queued = {job["design"] for job in queue}
    for name, count in chain(needs(briefing), wants(briefing)) if len(queue) < 2 else ():
        if name in designs and designs[name] not in queued:
            price = briefing["designs"][designs[name]]["price"]
            if all(stocks.get(good, 0) >= due * count for good, due in price.items() if good != "industry"):
                yield {"type": "build", "design": name, "count": count}
                return


def needs(briefing: Briefing) -> Iterator[tuple[str, int]]:
    """Yield what the nation is short of, the most pressing first."""
    nation, outlook, report = briefing["nation"], briefing["outlook"], briefing["report"]
    works = {work["key"]: work for work in (report["works"] if report else ())}
    if any("energy" in work["short_of"] or "fuel" in work["short_of"] for work in works.values()):
        yield from [("Wind Farm", 2), ("Wind Farm", 1)]
    for line, wanted in outputs_wanted(briefing).items():
        good, structure, least = LINES[line]
        capacity = (
            works[line]["capacity"] if line in works and "reserves" not in works[line]["short_of"] else 0
        )
        if capacity < wanted and nation["economy"]["stocks"].get(good, 0) < least:
            yield structure, 1
    if nation["citizens"] * 1.03 > outlook["housing"]["value"]:
        yield "Township", 1


def wants(briefing: Briefing) -> Iterator[tuple[str, int]]:
    """Yield what would make the nation richer or safer."""
    nation, outlook, report = briefing["nation"], briefing["outlook"], briefing["report"]
    designs = nation["research"]["designs"]
    standing = Counter(designs[each["design"]]["name"] for each in nation["economy"]["structures"].values())
    # A leap may hide a flaw, so it builds only one of each until the safe step after it.
    yield from ((name, 1) for each in IMPROVED for level in LEVELS if not standing[name := f"{each} {level}"])
    if nation["economy"]["stocks"]["wealth"] < SAVINGS:
        return
    units = Counter[str]()
    for batch in nation["forces"]["batches"].values():
        units[designs[batch["design"]]["name"]] += batch["units"]
    if units["Militia"] < PIONEERS * 2:
        yield "Militia", PIONEERS
    if units["Tank"] < briefing["month"] // 3:
        yield "Tank", 2
    if standing[best := f"Factory {LEVELS[-1]}"] < nation["citizens"] // CITIZENS_PER_FACTORY:
        yield best, 1
    if report and report["figures"]["spare_workers"]["value"] > 500:
        short_of_labs = outlook["research"]["value"] * 2 < outlook["industry"]["value"]
        yield from [("Laboratory", 1), ("Factory", 1)] if short_of_labs else [("Factory", 1)]


def expand(briefing: Briefing) -> Iterator[Order]:
    """Send lone units to claim empty land, and larger batches to meet enemies on the faction's own."""
    nation = briefing["nation"]
    batches = [each for each in nation["forces"]["batches"].values() if each["units"] and each["morale"]]
    goals = {each["destination"] for each in batches}
    free = [label for label in _frontier(briefing) if label not in goals and not _occupied(briefing, label)]
    raided = [label for label in nation["territory"] if _occupied(briefing, label)]
    wanted = PIONEERS - sum(each["units"] == 1 for each in batches)
    for batch in (each for each in batches if not each["destination"]):
        if batch["units"] == 1:
            if free:
                yield {"type": "move", "batch": batch["id"], "hex": _take_nearest(batch, free)}
        elif raided:
            yield {"type": "move", "batch": batch["id"], "hex": _take_nearest(batch, [*raided])}
        elif nation["research"]["designs"][batch["design"]]["name"] == "Militia":
            for _ in range(min(wanted, len(free), batch["units"] - 1)):
                wanted -= 1
                yield {"type": "split", "batch": batch["id"], "units": 1, "hex": _take_nearest(batch, free)}


def negotiate(briefing: Briefing) -> Iterator[Order]:
    """Accept any offer of peace, and propose trade to a few factions."""
    nation = briefing["nation"]
    for offer in nation["offers"]:
        if offer["to"] == nation["id"] and offer["treaty"] == "peace":
            yield {"type": "propose", "faction": offer["by"], "treaty": "peace"}
    relations = nation["relations"]
    if sum(each["trade"] for each in relations.values()) < TREATIES:
        for key, rival in briefing["factions"].items():
            settled = key in relations and (relations[key]["war"] or relations[key]["trade"])
            if key != nation["id"] and rival["role"] == "major" and not (settled or rival["fallen"]):
                yield {"type": "propose", "faction": key, "treaty": "trade"}


def _frontier(briefing: Briefing) -> Iterator[str]:
    nation = briefing["nation"]
    for label, seen in nation["chart"].items():
        fit = not (seen["owner"] or seen["contamination"] or "water" in seen["terrain"])
        if fit and any(distance(label, own) == 1 for own in nation["territory"]):
            yield label


def _occupied(briefing: Briefing, label: str) -> bool:
    nation = briefing["nation"]
    observation = nation["forces"]["observations"].get(label)
    enemies = {key for key, relation in nation["relations"].items() if relation["war"]}
    return any(contact["faction"] in enemies for contact in observation["contacts"]) if observation else False


def _take_nearest(batch: Batch, labels: list[str]) -> str:
    nearest = min(labels, key=lambda label: distance(label, batch["hex"]))
    labels.remove(nearest)
    return nearest
