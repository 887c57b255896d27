"""Foreign policy: treaties, war and peace."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.prospects import choose_victim, prospects
from newdawn.diplomacy.rules.treaties import DeclareWar, Propose, Renounce, offered_by
from newdawn.factions.rules.state import Treaty


def negotiate(now: Situation) -> None:
    for foe in now.foes:
        outlook = prospects(now, foe)
        willing = outlook.losing or now.rng.chance(
            now.skill.mercy if outlook.winning else now.temperament.placable
        )
        if willing and _propose(now, foe, "peace") and offered_by(now.nation, foe, "peace"):
            # The treaty is signed before anyone marches.
            now.enemies.discard(foe)
    if victim := choose_victim(now):
        _make_war(now, victim)
    _make_friends(now, victim)


def _propose(now: Situation, faction: str, treaty: Treaty) -> bool:
    offer = offered_by(now.nation, faction, treaty)
    if offer and offer.terms and not now.temperament.signs_terms:
        return False
    standing = any((offer.to, offer.treaty) == (faction, treaty) for offer in now.nation.offers)
    return standing or now.order(Propose(faction=faction, treaty=treaty))


def _make_war(now: Situation, victim: str) -> None:
    """Declares war once the army is ready. It ends a treaty first rather than break it."""
    if not prospects(now, victim).worth_starting:
        return
    name = now.factions[victim].name
    if now.nation.relation(victim).trade:
        now.order(
            Renounce(faction=victim, treaty="trade"), f"End your treaty with {name}, to be free to attack."
        )
    elif now.order(DeclareWar(faction=victim), f"Declare war on {name}, whose army is much the weaker."):
        # The war begins before anyone marches.
        now.nation.revise(victim, war=True)
        now.enemies.add(victim)


def _make_friends(now: Situation, victim: str | None) -> None:
    nation = now.nation
    room = now.temperament.treaties - sum(each.trade for each in nation.relations.values())
    strangers = [
        key
        for key, rival in now.briefing.factions.items()
        if key not in (nation.id, victim)
        and key not in now.enemies
        and not rival.fallen
        and not nation.relation(key).trade
    ]
    for key in sorted(now.rng.shuffled(strangers), key=lambda key: not offered_by(nation, key, "trade"))[
        : max(0, room)
    ]:
        if offered_by(nation, key, "trade") or now.rng.chance(now.temperament.haggling // 2):
            _propose(now, key, "trade")
