"""Covert operations, with Wealth that it can spare."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.assessment import DOSSIER_MONTHS, war_of
from newdawn.core.orders import Order
from newdawn.diplomacy.rules.covert.espionage import UNITS
from newdawn.diplomacy.rules.covert.orders import Agitate, Sabotage, Spy, Subvert

_RICH = 300
# In quiet times it spies only with this much support to spare, since a spy who is caught costs some.
_IF_CAUGHT = 5


def plan_operations(now: Situation) -> None:
    intrigue, covert = now.temperament.intrigue, now.rules.covert
    if intrigue == "none" or now.spare_wealth < covert.spy.price:
        return
    if intrigue == "plot" and now.foes and now.spare_wealth > covert.subvert.price and now.rng.chance(30):
        now.order(
            now.rng.choose(_plots(now)), "Weaken your enemy from within, with Wealth that you can spare."
        )
    elif now.rng.chance(_curiosity(now)) and (unknown := _uncounted(now)):
        name = now.factions[unknown[0]].name
        now.order(Spy(faction=unknown[0]), f"Spy on {name}, since you do not know how large its army is.")


def _curiosity(now: Situation) -> int:
    """Returns the percent chance that it spies this month, which is higher when it is rich or means war."""
    if not (war_of(now).victim or now.foes) and now.nation.support < now.temperament.support + _IF_CAUGHT:
        return 0
    keen = war_of(now).victim or now.spare_wealth > _RICH
    return now.skill.diligence * (75 if keen else 25) // 100


def _uncounted(now: Situation) -> list[str]:
    """Returns the rivals that it may have to fight, and whose units no spy has lately counted."""
    war, dossiers = war_of(now), now.nation.dossiers
    counted = {
        key
        for key, each in dossiers.items()
        if UNITS in each.findings and now.month - each.month <= DOSSIER_MONTHS
    }
    watched = [war.victim] if war.victim else now.rng.shuffled(war.foes or list(war.borders))
    return [key for key in watched if key not in counted and key not in war.friends]


def _plots(now: Situation) -> list[Order]:
    """Only against what it saw this month, which is likely to be there still."""
    fresh = [each for each in now.nation.forces.observations.values() if each.month == now.briefing.month]
    contacts = [contact for each in fresh for contact in each.contacts if contact.faction in now.foes]
    plots: list[Order] = [Agitate(faction=foe) for foe in now.foes]
    if batches := [each for each in contacts if each.propulsion and each.units > 1]:
        plots.append(Subvert(contact=now.rng.choose(batches).tag))
    if structures := [each for each in contacts if not each.propulsion]:
        plots.append(Sabotage(contact=now.rng.choose(structures).tag))
    return plots
