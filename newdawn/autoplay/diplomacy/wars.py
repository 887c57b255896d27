"""Making peace, declaring war, and helping an ally that is attacked."""

from newdawn.autoplay.advisers.situation import Situation, orderable
from newdawn.autoplay.diplomacy.causes import allies_attacked_by, can_join, common_enemies
from newdawn.autoplay.diplomacy.offers import accept, decline, is_open, readable_offer
from newdawn.autoplay.diplomacy.runaway import runaway_leader
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.diplomacy.trust import has_betrayed, wrongs_by
from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.prospects import choose_victim, prospects
from newdawn.core.goods import WEALTH
from newdawn.diplomacy.rules.gifts import Give
from newdawn.diplomacy.rules.treaties import DeclareWar, Propose, Renounce

_MONTHS_BETWEEN_PLEAS = 2
# An ally gets this percent of its spare Wealth in each of these months after the attack.
_AID, _AID_MONTHS = 15, (1, 4, 7)
_LEAST_AID = 10


def make_peace(now: Situation, speech: Speech) -> None:
    for foe in now.foes:
        name, offered = now.factions[foe].name, readable_offer(now, speech, foe, "peace")
        willing = now.rng.chance(chance := _chance_of_peace(now, foe))
        nags = chance == 100 and speech.has_spoken(foe, _MONTHS_BETWEEN_PLEAS)
        if offered and willing:
            if accept(now, foe, "peace", f"Accept peace with {name}, since the war gains you little."):
                # The treaty is signed before anyone marches.
                now.enemies.discard(foe)
        elif offered:
            words = speech.words.distrusts if has_betrayed(now, foe) else speech.words.declines_peace
            decline(now, speech, foe, "peace", words)
        elif willing and is_open(now, foe, "peace") and not nags:
            reason = f"Offer peace to {name}, since the war gains you little."
            speech.order(Propose(faction=foe, treaty="peace"), foe, speech.words.offers_peace, reason)


def _chance_of_peace(now: Situation, foe: str) -> int:
    """Returns the percent chance that it is willing to end this war in a given month."""
    outlook = prospects(now, foe)
    if outlook.losing or outlook.sated:
        return 100
    if outlook.strands_army:
        return 0
    if outlook.in_reach and (foe in common_enemies(now) or (outlook.winning and has_betrayed(now, foe))):
        return 0
    return now.skill.mercy if outlook.winning else now.temperament.placable


def make_war(now: Situation, speech: Speech) -> str | None:
    """Declares the war that it has most cause for, if it is ready. Returns whom it means to fight."""
    words, victim, leader = speech.words, choose_victim(now), runaway_leader(now)
    for enemy in common_enemies(now):
        allies = allies_attacked_by(now, enemy)
        if enemy not in now.enemies and (allies or _is_old_enough(now)) and can_join(now, enemy):
            if allies:
                _attack(now, speech, enemy, words.joins_ally, f"it attacked {now.factions[allies[0]].name}")
            else:
                _attack(now, speech, enemy, words.attacks_leader, "it is far ahead, and others fight it too")
            war_of(now).victim = enemy
            return enemy
    if victim and prospects(now, victim).worth_starting:
        said = words.attacks_leader if victim == leader else words.attacks
        _attack(now, speech, victim, words.avenges if wrongs_by(now, victim) else said, "its army is weaker")
    return victim


def _is_old_enough(now: Situation) -> bool:
    return now.month >= now.skill.first_war


def _attack(now: Situation, speech: Speech, victim: str, words: str, why: str) -> None:
    """Declares war. If there is a trade treaty it ends that first, so as not to break its word."""
    nation, name = now.nation, now.factions[victim].name
    if nation.relation(victim).trade:
        reason = f"End your trade treaty with {name}, so that you can declare war next month: {why}."
        speech.order(Renounce(faction=victim, treaty="trade"), victim, speech.words.ends_treaty, reason)
    elif speech.order(DeclareWar(faction=victim), victim, words, f"Declare war on {name}: {why}."):
        # The war begins before anyone marches.
        nation.revise(victim, war=True)
        now.enemies.add(victim)


def send_aid(now: Situation, speech: Speech) -> None:
    """Sends Wealth to an ally whose attacker it is not fighting itself."""
    gift = orderable(min(now.spare_wealth, now.held(WEALTH)) * _AID // 100)
    if gift < _LEAST_AID or not now.temperament.treaties:
        return
    for each in now.nation.grievances:
        due = each.wrong == "attack_on_ally" and now.month - each.month in _AID_MONTHS
        if due and each.by not in now.enemies and (allies := allies_attacked_by(now, each.by)):
            reason = f"Send Wealth to your ally {now.factions[allies[0]].name}, which has been attacked."
            speech.order(
                Give(to=allies[0], amount=gift, good=WEALTH), allies[0], speech.words.sends_aid, reason
            )
            return
