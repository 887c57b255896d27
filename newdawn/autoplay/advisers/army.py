"""The army: raising it, drilling it, and where it marches."""

from collections import Counter
from collections.abc import Iterator

from newdawn.atlas.hexes import around, distance
from newdawn.autoplay.advisers.situation import Situation
from newdawn.core.goods import SUPPLIES
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.organisation import Merge, Split, TakeStance
from newdawn.military.rules.schema import Drill
from newdawn.military.rules.state import Batch
from newdawn.military.rules.training import Train
from newdawn.research.rules.projects import is_proven

# A batch this weak is a pioneer, which claims empty ground and keeps out of fights.
_PIONEER = 3
_ODDS = 130
_WARINESS = 70
_TRIES = 3


def recruit(now: Situation) -> None:
    mind = now.temperament
    wary = (now.might_of(key) * _WARINESS // 100 for key in now.neighbours if key not in now.foes)
    threat = sum(now.might_of(key) for key in now.foes) + max(wary, default=0)
    industry = now.briefing.outlook.industry.value
    wanted = min(
        industry * 6, max(industry * mind.army * (3 if now.foes else 2) // 200, threat * _ODDS // 100)
    )
    have = Counter(
        {
            key: now.price(key) * count
            for key, count in now.on_order.items()
            if now.catalogue[key].holds_ground
        }
    )
    for batch in now.troops:
        have[batch.design] += now.strength(batch)
    if (
        have.total() >= wanted
        or now.budget.arms_industry <= 0
        or (now.spare_wealth < 0 and not now.foes)
        or now.held(SUPPLIES) < 20
    ):
        return
    names = (*mind.arms, *["Anti-Air"] * now.sees_aircraft)
    arms = [design.id for name in names if (design := now.latest(name)) and now.has_materials(design.id, 2)]
    if arms:
        rarest = min(arms, key=lambda key: have[key])
        now.commission(rarest, max(1, now.budget.arms_industry // now.price(rarest)))


def order_troops(now: Situation) -> None:
    now.budget.danger = 70 if now.foes else 0
    open_ground = _open_ground(now)
    pioneers = [each for each in now.troops if now.strength(each) <= _PIONEER] if open_ground else []
    soldiers = _merged(now, [each for each in now.troops if each not in pioneers])
    taken = {each.destination for each in now.troops}
    for batch in (each for each in pioneers if not each.destination):
        _send(now, [batch], _nearest(batch.hex, open_ground, taken), taken)
    if open_ground and len(pioneers) < now.temperament.pioneers:
        _detach(now, soldiers, open_ground, taken)
    _campaign(now, soldiers)
    _drill(now, soldiers)
    for batch in (each for each in pioneers if each.drill != "none"):
        now.order(Train(batch=batch.id, drill="none"))


def _nearest(start: str, labels: list[str], taken: set[str | None]) -> list[str]:
    return sorted((label for label in labels if label not in taken), key=lambda label: distance(start, label))


def _open_ground(now: Situation) -> list[str]:
    """Unowned land next to its own, that with reserves first."""
    if not now.temperament.pioneers:
        return []
    chart, terrain = now.nation.chart, now.rules.terrain
    occupied = {label for seen in now.sighted.values() for label in seen}
    free = [
        label
        for label in now.borderland
        if not (
            chart[label].owner
            or chart[label].contamination
            or terrain[chart[label].terrain].water
            or label in occupied
        )
    ]
    return sorted(free, key=lambda label: not chart[label].reserves)


def _merged(now: Situation, batches: list[Batch]) -> list[Batch]:
    """Returns those that remain, each with its own strength until the month is played."""
    first: dict[tuple[str, str], Batch] = {}
    for batch in batches:
        kept = first.setdefault((batch.design, batch.hex), batch)
        if kept is not batch:
            now.order(Merge(batch=batch.id, into=kept.id))
    return list(first.values())


def _detach(now: Situation, soldiers: list[Batch], open_ground: list[str], taken: set[str | None]) -> None:
    for batch in (each for each in soldiers if each.units > 1 and now.price(each.design) <= _PIONEER):
        for label in _nearest(batch.hex, open_ground, taken)[:_TRIES]:
            if now.order(Split(batch=batch.id, units=1, hex=label)):
                return


def _send(now: Situation, group: list[Batch], goals: list[str], taken: set[str | None]) -> str | None:
    for goal in goals[:_TRIES]:
        going = [
            goal in (each.destination, each.hex) or now.order(Move(batch=each.id, hex=goal)) for each in group
        ]
        if any(going):
            taken.add(goal)
            return goal
    return None


def _objectives(now: Situation) -> Iterator[str]:
    """Enemies on or beside its own ground, and enemy land within its reach."""
    nation, reach = now.nation, now.temperament.reach
    home = {*nation.territory, *(now.borderland if reach else ())}
    for key in sorted(now.enemies & now.sighted.keys()):
        yield from (
            label
            for label in now.sighted[key]
            if label in home and nation.may_enter(nation.chart[label].owner)
        )
    if reach:
        theirs = [label for label, seen in nation.chart.items() if seen.owner in now.enemies]
        yield from (
            label for label in theirs if label in home or not home.isdisjoint(around(label, reach - 1))
        )


def _campaign(now: Situation, soldiers: list[Batch]) -> None:
    groups: dict[str, list[Batch]] = {}
    for batch in soldiers:
        groups.setdefault(batch.hex, []).append(batch)
    might = Counter[str]()
    for batch in now.troops:
        might[batch.hex] += now.strength(batch)
    objectives = {
        label: now.defence_of(label)
        for label in dict.fromkeys(_objectives(now))
        if not now.rules.terrain[now.nation.chart[label].terrain].water
    }
    taken: set[str | None] = set()
    rally = _rallying_point(now)
    for label in sorted(groups, key=lambda label: -might[label]):
        beatable = [goal for goal, defence in objectives.items() if defence * _ODDS <= might[label] * 100]
        if goal := _send(now, groups[label], _nearest(label, beatable, taken), taken):
            now.attacks.append(goal)
        if goal is None and rally:
            _send(now, groups[label], [rally], set())
        elif goal and len(taken) == 1 and now.temperament.governs:
            rally = label
        for batch in groups[label]:
            if batch.stance != (stance := "attack" if goal else "defend"):
                now.order(TakeStance(batch=batch.id, stance=stance))


def _rallying_point(now: Situation) -> str | None:
    """Its own hex nearest the greatest threat, or else its capital. Bands stay in their ruins."""
    if not now.nation.territory or not now.temperament.governs:
        return None
    threats = [
        (strength, label)
        for key, seen in now.sighted.items()
        if key in now.foes
        for label, strength in seen.items()
    ]
    if not threats:
        return now.nation.capital
    worst = max(threats)[1]
    return min(now.nation.territory, key=lambda label: distance(label, worst))


def _drill(now: Situation, soldiers: list[Batch]) -> None:
    """Exercises train the troops, and bring out the flaws of whatever has not been long in service."""
    marching = {order.batch for order in now.orders if isinstance(order, Move)}
    affordable = now.spare_wealth > 0 and now.held(SUPPLIES) > 30
    for batch in soldiers:
        resting = affordable and not batch.destination and batch.id not in marching
        useful = resting and (batch.training < now.rules.experience.ceiling or _is_untried(now, batch.design))
        drill: Drill = "exercise" if useful else "none"
        if drill != batch.drill and now.temperament.governs:
            now.order(Train(batch=batch.id, drill=drill))


def _is_untried(now: Situation, design: str) -> bool:
    research = now.nation.research
    parts = (research.metacaps[key] for key in research.designs[design].metacaps)
    return any(part.base and (not is_proven(part, now.rules) or part.service < 12) for part in parts)
