"""Answering the offer of a treaty."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.diplomacy.rules.treaties import Decline, Propose, offered_by
from newdawn.factions.rules.state import Treaty


def readable_offer(now: Situation, speech: Speech, rival: str, treaty: Treaty) -> bool:
    """Returns whether a rival has made this offer without written terms. One that has them is declined."""
    offer = offered_by(now.nation, rival, treaty)
    if offer and offer.terms:
        decline(now, speech, rival, treaty, speech.words.cannot_read_terms)
    return offer is not None and not offer.terms


def is_open(now: Situation, rival: str, treaty: Treaty) -> bool:
    """Returns whether it can offer this treaty: to answer an offer that stands would accept its terms."""
    return not any(each.treaty == treaty and rival in (each.by, each.to) for each in now.nation.offers)


def accept(now: Situation, rival: str, treaty: Treaty, reason: str) -> bool:
    return now.order(Propose(faction=rival, treaty=treaty), reason)


def decline(now: Situation, speech: Speech, rival: str, treaty: Treaty, words: str) -> None:
    """Declines an offer, unless it acts for a person, who may yet want to answer."""
    if now.temperament.personality:
        reason = f"Decline the offer from {now.factions[rival].name}."
        speech.order(Decline(faction=rival, treaty=treaty), rival, words, reason)
