"""The military position, worked out once a month for all the military advisers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.geography import landmasses, spread
from newdawn.autoplay.war.intelligence import HANDFUL, Intelligence
from newdawn.autoplay.war.odds import EVEN, UNIT, Force, Troop, joined, odds, troop_of
from newdawn.autoplay.war.roles import LINE, PIONEER, Appraiser, Role
from newdawn.core.goods import FUEL, SUPPLIES, summed
from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.covert.espionage import UNITS
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import landscape_of
from newdawn.military.rules.upkeep import wartime_upkeep

DOSSIER_MONTHS = 12

_NO_END = 10**6
# The percent of an enemy force that is expected to step into any one hex beside it.
_LIKELY_TO_STEP_IN = 50
# An army that nobody has counted is taken to grow this much a month, up to so many months of Industry.
_UNSEEN_GROWTH, _UNSEEN_MOST = 5, 2
# Of the units that a spy counts, this many are taken to be pioneers and scouts.
_CHEAP_UNITS = 16
# A structure is worth this many times its price, since it also produces.
_WORTH_OF_WORKS = 2


class War:
    """Might is measured in Industry: the price of as many of its own best troops as would be a match."""

    def __init__(self, now: Situation) -> None:
        self.now = now
        self.intelligence = Intelligence(now)
        self.appraiser = Appraiser(now, self.intelligence)
        self.wanted: Counter[Role] = Counter()
        """The units that this month's plans had a use for, by role, counting those that it has."""
        self.sites: dict[Role, str] = {}
        """Where the units of a role are needed."""
        self.awaited: set[Role] = set()
        """The roles whose building waits for a part that it has begun to research."""
        self.attacks: list[str] = []
        """The defended hexes that the army is sent against, the most important first."""
        self.struck: set[str] = set()
        """The hexes that its own warheads will hit this month."""
        self.victim: str | None = None
        """The rival that it is getting ready to attack."""
        self._mights: dict[str, int] = {}

    @property
    def months_left(self) -> int:
        """How many months are still to be played, this one included."""
        victory = self.now.briefing.victory
        left = victory.last_month - self.now.month + 1
        return left if victory.kind == "score" and left > 0 else _NO_END

    @property
    def foes(self) -> list[str]:
        """Its enemies, but for the fallen and the scavengers who are everyone's."""
        factions = self.now.factions
        return [
            key
            for key in sorted(self.now.enemies)
            if factions[key].role != "scavengers" and not factions[key].fallen
        ]

    def batches(self, domain: str, *, armed: bool = True) -> list[Batch]:
        """Returns the batches that take orders, and whose propulsion has this tag."""
        catalogue = self.now.catalogue
        return [
            each
            for each in in_order(self.now.nation.forces.batches)
            if each.units and not each.broken and domain in catalogue[each.design].tags
            if bool(catalogue[each.design].weapons) == armed
        ]

    def is_cheap(self, batch: Batch) -> bool:
        """Returns whether a batch's units cost no more than those that it claims land with."""
        pioneer = self.appraiser.best(PIONEER)
        return pioneer is not None and self.now.price(batch.design) <= self.now.price(pioneer.id)

    def is_pioneer(self, batch: Batch) -> bool:
        """Returns whether a batch is for claiming land, being cheap and too few or too poor to fight."""
        return self.is_cheap(batch) and (batch.units <= HANDFUL or not self._is_best_for_line(batch.design))

    def _is_best_for_line(self, design: str) -> bool:
        line = self.appraiser.best(LINE)
        return line is not None and line.id == design

    def troop(self, batch: Batch) -> Troop:
        return troop_of(self.now.catalogue[batch.design], self.now.rules, batch.experience)

    def force(self, batches: Iterable[Batch]) -> Force:
        return joined({self.troop(each): each.units * UNIT} for each in batches)

    def odds(self, ours: Force, theirs: Force) -> int:
        return odds(ours, theirs, self.now.rules)

    def might(self, force: Force) -> int:
        """Returns the might of a rival's force."""
        if not force or (line := self.appraiser.best(LINE)) is None:
            return 0
        yardstick = troop_of(self.now.catalogue[line.id], self.now.rules)
        return self.odds(force, {yardstick: UNIT}) * yardstick.price // EVEN

    @cached_property
    def own_might(self) -> int:
        """The might of the ground troops that it can use, judged against the likely enemy."""
        if (line := self.appraiser.best(LINE)) is None:
            return 0
        against, armies = self.appraiser.against, self.appraiser.armies
        shut_in = {each.id for each in self.shut_in()}
        troops = self.force(each for each in self.batches("ground") if each.id not in shut_in)
        whole = self.odds(joined([troops], 100 * 1000), armies)
        return whole * self.now.price(line.id) // max(1, against(self.now.catalogue[line.id], armies))

    def shut_in(self, closed: str | None = None) -> list[Batch]:
        """Returns the ground batches that borders cut off from the capital, counting a `closed` rival's."""
        nation, mass = self.now.nation, self.landmass

        def is_open(label: str) -> bool:
            seen = nation.chart.get(label)
            return bool(
                seen
                and label in mass
                and nation.may_enter(seen.owner)
                and (not closed or seen.owner != closed)
            )

        way_home = spread([nation.capital], self.now.rules.logistics.longest_route, is_open)
        abroad = (each for each in self.batches("ground") if each.hex not in way_home and is_open(each.hex))
        return [each for each in abroad if mass[each.hex] == mass.get(nation.capital)]

    @cached_property
    def campaign_bill(self) -> dict[str, int]:
        """The Fuel and Supplies that its forces would use in a month of war."""
        now = self.now
        batches = now.nation.forces.batches.values()
        bill = summed(wartime_upkeep(now.catalogue[each.design], each.heads, now.rules) for each in batches)
        return {good: bill.get(good, 0) for good in (FUEL, SUPPLIES)}

    @property
    def is_provisioned(self) -> bool:
        """Whether it has the stores for a month of war."""
        return all(self.now.held(good) >= due for good, due in self.campaign_bill.items())

    def might_of(self, faction: str) -> int:
        """Returns a rival's might: what was seen or what a spy has counted, or else what it may well have."""
        if faction not in self._mights:
            self._mights[faction] = self._reckon(faction)
        return self._mights[faction]

    def _reckon(self, faction: str) -> int:
        now, seen = self.now, self._armies_seen.get(faction, {})
        dossier = now.nation.dossiers.get(faction)
        dossier_age = now.month - dossier.month if dossier else 0
        counted = dossier.findings.get(UNITS) if dossier and dossier_age <= DOSSIER_MONTHS else None
        if counted is not None and (line := self.appraiser.best(LINE)):
            soldiers = int(
                max(0, sum(counted.values()) - _CHEAP_UNITS) * self._might_of_one(seen, now.price(line.id))
            )
            return max(self.might(seen), soldiers + _CHEAP_UNITS + dossier_age * _UNSEEN_GROWTH // 2)
        if self._sees_works_of(faction):
            return self.might(seen) * 5 // 4 + _CHEAP_UNITS
        return max(self.might(seen), min(now.month * _UNSEEN_GROWTH, now.manned_industry * _UNSEEN_MOST))

    def _might_of_one(self, seen: Force, usual: int) -> float:
        """Returns the might of the commonest soldier that was seen, or `usual` if only pioneers were."""
        commonest = max(seen, key=lambda troop: troop.price * seen[troop], default=None)
        might = self.might({commonest: 10 * UNIT}) / 10 if commonest else 0
        return might if 4 * might > usual else usual

    def _sees_works_of(self, faction: str) -> bool:
        """Returns whether it has lately seen the heart of a rival's land, where an army would be."""
        now = self.now
        recent = (label for label in self.rival_works if now.month - now.nation.chart[label].month <= 2)
        seen = sum(self.rival_works[label] for label in recent if now.nation.chart[label].owner == faction)
        return seen * 3 >= self.works.total() > 0

    @cached_property
    def is_outnumbered(self) -> bool:
        """Whether the enemies on its borders are mightier than it is."""
        return sum(self.might_of(key) for key in self.foes if key in self.borders) > self.own_might

    @cached_property
    def _armies_seen(self) -> dict[str, Force]:
        return self.intelligence.seen("ground")

    @cached_property
    def enemy_troops(self) -> dict[str, Force]:
        """By hex, the enemy ground troops and armed structures that were lately seen."""
        return self.intelligence.positions(self.now.enemies, "ground", "structure")

    @cached_property
    def opposition(self) -> dict[str, Force]:
        """By hex, what might be met there: the enemies in it, dug in, and some of those beside it."""
        now, forces = self.now, dict[str, list[Force]]()
        for label, force in self.enemy_troops.items():
            cover = landscape_of(now.nation.chart[label], now.rules).cover
            forces.setdefault(label, []).append({each._replace(cover=cover): force[each] for each in force})
            if mobile := {troop: count for troop, count in force.items() if troop.specs.propulsion}:
                for near in neighbours(label):
                    forces.setdefault(near, []).append(joined([mobile], _LIKELY_TO_STEP_IN))
        return {label: joined(each) for label, each in forces.items()}

    @cached_property
    def works(self) -> Counter[str]:
        """By hex, the worth of its own structures, in which its people also live."""
        worth = Counter[str]()
        for each in self.now.nation.economy.structures.values():
            worth[each.hex] += self.now.price(each.design) * _WORTH_OF_WORKS
        return worth

    @cached_property
    def rival_works(self) -> Counter[str]:
        """By hex, the worth of the structures that it has seen, each taken to be like its own."""
        now, worth = self.now, Counter[str]()
        usual = self.works.total() // max(1, len(now.nation.economy.structures)) or 1
        for label, seen in now.nation.forces.observations.items():
            if count := sum(not each.propulsion for each in seen.contacts):
                worth[label] = count * usual
        return worth

    @cached_property
    def landmass(self) -> Mapping[str, str]:
        return landmasses(self.now)

    @cached_property
    def borders(self) -> dict[str, list[str]]:
        """By rival, the hexes of its that touch the faction's own. Scavengers are left out."""
        now, borders = self.now, dict[str, list[str]]()
        for label in now.borderland:
            if (owner := now.nation.chart[label].owner) and now.factions[owner].role != "scavengers":
                borders.setdefault(owner, []).append(label)
        return dict(sorted(borders.items()))

    @cached_property
    def friends(self) -> set[str]:
        """Itself, its allies and the rest of its team."""
        factions, nation = self.now.factions, self.now.nation
        team = factions[nation.id].team
        return nation.friends | {key for key, each in factions.items() if team and each.team == team}

    @cached_property
    def _unsafe(self) -> set[str]:
        """The hexes that an enemy could take this month from the troops that are in them."""
        soldiers = self.batches("ground")
        return {
            label
            for label, enemies in self.opposition.items()
            if self.odds(self.force(each for each in soldiers if each.hex == label), enemies) < 2 * EVEN
        }

    def home_near(self, label: str) -> str | None:
        """Returns its own hex nearest to this one: if it can be, on the same land and clear of enemies."""
        mass, territory = self.landmass.get(label), self.now.nation.territory
        safe = [each for each in territory if each not in self._unsafe] or territory
        joined_by_land = [each for each in safe if self.landmass.get(each) == mass] or safe
        return min(joined_by_land, key=lambda each: distance(each, label), default=None)


def war_of(now: Situation) -> War:
    """Returns the month's one assessment."""
    if War not in now.notes:
        now.notes[War] = War(now)
    war: War = now.notes[War]
    return war
