"""A first bot, to copy and change. It builds homes, makes friends and takes the land next door."""

from collections.abc import Iterator

from newdawn_client import Briefing
from newdawn_client.hexes import distance


def play(briefing: Briefing) -> Iterator[str]:
    nation, outlook = briefing["nation"], briefing["outlook"]
    industry, research = outlook["industry"]["value"] // 2, outlook["research"]["value"] // 2

    # What is left idle earns Wealth, so mobilise only half. Committed Research buys technology.
    yield from (f"mobilise industry {industry}", f"mobilise research {research}")
    yield f"commit {max(research * outlook['research_multiplier'], nation['research']['commitment_floor'])}"

    if nation["citizens"] > outlook["housing"]["value"] * 0.95 and not nation["economy"]["queue"]:
        yield 'build 1 "Township"'
    for offer in nation["offers"]:
        if offer["to"] == nation["id"] and offer["treaty"] == "trade":
            yield f"propose {offer['by']} trade"

    # A batch claims any empty hex that it stands in.
    chart = nation["chart"]
    free = [label for label, seen in chart.items() if not seen["owner"] and "water" not in seen["terrain"]]
    for batch in nation["forces"]["batches"].values():
        if free and not batch["destination"]:
            nearest = min(free, key=lambda label: distance(label, batch["hex"]))
            free.remove(nearest)
            yield f"move {batch['id']} to {nearest}"
