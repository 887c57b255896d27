"""Foreign policy: first war and peace, and then alliances and trade treaties with whoever is left."""

from collections.abc import Callable
from typing import Literal

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.diplomacy import wars
from newdawn.autoplay.diplomacy.causes import allies_attacked_by, at_war_with
from newdawn.autoplay.diplomacy.offers import accept, decline, is_open, readable_offer
from newdawn.autoplay.diplomacy.runaway import runaway_leader
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.diplomacy.trust import has_betrayed, wrongs_by
from newdawn.autoplay.war.assessment import war_of
from newdawn.diplomacy.rules.treaties import Propose, Renounce

_Pact = Literal["alliance", "trade"]

_MONTHS_BETWEEN_OFFERS = 6
# A neighbour with this percent of its own might is a reason to look for an ally.
_MENACE = 80


def negotiate(now: Situation, speech: Speech) -> None:
    wars.make_peace(now, speech)
    victim = wars.make_war(now, speech)
    wars.send_aid(now, speech)
    rivals = [
        key
        for key, rival in now.factions.items()
        if key != now.nation.id and not rival.fallen and not now.nation.relation(key).war
    ]
    if now.temperament.treaties:
        for rival in rivals:
            if rival != victim:
                _end_treaties(now, speech, rival)
    _sign(
        now,
        speech,
        "trade",
        rivals,
        lambda rival, count: rival != victim and count < now.temperament.treaties,
    )
    _sign(
        now,
        speech,
        "alliance",
        rivals,
        lambda rival, count: rival != victim and _is_fit_ally(now, rival, count),
    )


def _objection(now: Situation, speech: Speech, rival: str, treaty: _Pact) -> str | None:
    """Returns its words for what it holds against a rival, if that rules this treaty out."""
    wronged = wrongs_by(now, rival) if treaty == "alliance" else has_betrayed(now, rival)
    if wronged or allies_attacked_by(now, rival):
        return speech.words.distrusts
    return speech.words.fears if rival == runaway_leader(now) else None


def _end_treaties(now: Situation, speech: Speech, rival: str) -> None:
    """Leaves an ally that has cheated it or run far ahead, and stops trading with whoever attacks an ally."""
    relation, name, team = now.nation.relation(rival), now.factions[rival].name, now.factions[rival].team
    if team and team == now.factions[now.nation.id].team:
        return
    if relation.alliance and not relation.parting:
        order = Renounce(faction=rival, treaty="alliance")
        if has_betrayed(now, rival) or "plot" in wrongs_by(now, rival):
            speech.order(
                order, rival, speech.words.distrusts, f"Leave your ally {name}, which has wronged you."
            )
        elif rival == runaway_leader(now):
            speech.order(
                order, rival, speech.words.fears, f"Leave your ally {name}, which is far ahead of you."
            )
    elif relation.trade and allies_attacked_by(now, rival) and not relation.alliance:
        reason = f"End your trade treaty with {name}, which has attacked your ally."
        speech.order(Renounce(faction=rival, treaty="trade"), rival, speech.words.distrusts, reason)


def _sign(
    now: Situation, speech: Speech, treaty: _Pact, rivals: list[str], suits: Callable[[str, int], bool]
) -> None:
    """Answers the offers of a treaty, and then makes its own. `suits` is told how many it has or awaits."""
    nation, words = now.nation, speech.words
    strangers = [key for key in now.rng.shuffled(rivals) if not nation.relation(key).holds(treaty)]
    count = sum(each.holds(treaty) for each in nation.relations.values())
    for rival in strangers:
        if readable_offer(now, speech, rival, treaty):
            objection = _objection(now, speech, rival, treaty)
            if objection or not suits(rival, count):
                decline(now, speech, rival, treaty, objection or words.declines_treaty)
            else:
                count += accept(now, rival, treaty, f"Accept {_gain(now, rival, treaty)}")
    count += sum((each.by, each.treaty) == (nation.id, treaty) for each in nation.offers)
    for rival in strangers:
        free = is_open(now, rival, treaty) and not speech.has_spoken(rival, _MONTHS_BETWEEN_OFFERS)
        if not (free and now.rng.chance(max(now.skill.outreach, now.temperament.haggling // 2))):
            continue
        if not _objection(now, speech, rival, treaty) and suits(rival, count):
            said = words.offers_trade if treaty == "trade" else words.offers_alliance
            order = Propose(faction=rival, treaty=treaty)
            count += speech.order(order, rival, said, f"Propose {_gain(now, rival, treaty)}")


def _gain(now: Situation, rival: str, treaty: _Pact) -> str:
    name, percent = now.factions[rival].name, now.rules.treasury.trade_per_treaty
    if treaty == "trade":
        return f"a trade treaty with {name}, which adds {percent}% to your income from trade."
    return f"an alliance with {name}, since you may need help against a strong rival."


def _is_fit_ally(now: Situation, rival: str, allies: int) -> bool:
    """An ally shares an enemy, or is a trading partner who lives too far off to be a danger itself."""
    war, most, leader = war_of(now), now.temperament.allies, runaway_leader(now)
    enemies = at_war_with(now, rival)
    if not now.temperament.treaties or now.factions[rival].role != "major" or enemies & war.friends:
        return False
    if enemies & {*war.foes, leader}:
        return allies <= most
    if allies >= most or not now.nation.relation(rival).trade:
        return False
    neighbours = (war.might_of(key) for key in war.borders if key not in war.friends)
    menaced = bool(war.foes) or max(neighbours, default=0) * 100 > war.own_might * _MENACE
    return leader is not None or (menaced and rival not in war.borders)
