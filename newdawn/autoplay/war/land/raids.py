"""Bands with no government, such as scavengers. Each keeps to its camp, or robs what is near and weak."""

from newdawn.atlas.hexes import around
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import merge_alike, send, take_stance

_ODDS = 130
_TRIES = 3


def raid(war: War) -> None:
    now, taken = war.now, set[str]()
    chart, reach = now.nation.chart, now.temperament.reach
    grounds = {label for camp in now.nation.territory for label in around(camp, reach)} & chart.keys()
    for band in merge_alike(war, war.batches("ground")):
        prey = [
            label
            for label in around(band.hex, 2 * reach)
            if label in grounds and label not in taken
            if chart[label].owner in now.enemies or label in war.enemy_troops
            if war.odds(war.force([band]), war.enemy_troops.get(label, {})) >= _ODDS
        ]
        for label in prey[:_TRIES]:
            if send(war, band, label, f"Have {band.id} raid {now.hex_name(label)}, which is weakly held."):
                taken.add(label)
                break
        if band.destination:
            take_stance(war, band, "attack", f"Have {band.id} attack whoever is in its way.")
        else:
            take_stance(war, band, "defend", f"Have {band.id} dig in where it is.")
