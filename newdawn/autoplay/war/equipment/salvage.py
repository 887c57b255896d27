"""What is done with salvaged systems: they are built into units, studied, or taken apart for technology."""

from collections import Counter

from newdawn.autoplay.war.assessment import War
from newdawn.core.goods import INDUSTRY, multiplied
from newdawn.military.rules.salvage.workshop import Kitbash, ReverseEngineer
from newdawn.research.rules.captures import Study, lessons_in


def use_salvage(war: War) -> None:
    if war.now.nation.forces.systems and war.now.attends() and not _kitbash(war):
        _learn(war)


def _kitbash(war: War) -> bool:
    now, systems = war.now, war.now.nation.forces.systems
    for design in reversed(now.designs):
        specs = now.catalogue[design.id]
        count = min(
            (systems.get(key, 0) // each for key, each in Counter(design.metacaps).items()), default=0
        )
        if not (count and specs.holds_ground and now.budget.arms_industry > 0):
            continue
        reason = f"Kit-bash {count} × {design.name} from salvage, for a fraction of the price."
        if now.order(Kitbash(count=count, design=design.id), reason):
            now.budget.spend(
                multiplied({INDUSTRY: now.price(design.id) * count}, now.rules.salvage.kitbash, 100)
            )
            return True
    return False


def _learn(war: War) -> None:
    now, forces = war.now, war.now.nation.forces
    captured = [each for key in forces.systems if (each := now.nation.research.metacaps[key]).origin]
    begun = {each.metacap for each in now.orders if isinstance(each, Study)}
    for metacap in sorted(captured, key=lambda each: -now.briefing.metacaps[each.id].rating):
        lessons = min(now.rules.salvage.most_insight, lessons_in(metacap, now.rules))
        count = min(forces.systems[metacap.id], lessons - forces.insight.get(metacap.id, 0))
        if count > 0 and metacap.researched:
            reason = f"Take {count} × {metacap.name} apart, for points of technology."
            now.order(ReverseEngineer(count=count, metacap=metacap.id), reason)
        elif count > 1 and metacap.id not in begun and now.budget.arms_teams > 0:
            reason = f"Study {metacap.name}, so that it can be copied or taken apart for technology."
            if now.order(Study(metacap=metacap.id), reason):
                now.budget.take_team()
                return
