"""Everyone marches at once, in small slices of the month, so that forces which cross paths meet."""

from collections.abc import Collection
from dataclasses import dataclass

from newdawn.core.dice import SEALED
from newdawn.core.totals import ceil_div
from newdawn.military.rules.movement.overrun import overrun
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for, step_cost
from newdawn.military.rules.movement.routes import review_route
from newdawn.military.rules.obedience import obeys
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military, Post, Theatre

SLICES = 120


@dataclass(slots=True, eq=False)
class _Marcher:
    military: Military
    batch: Batch
    navigator: Navigator
    spent: int
    """Points of Speed used this month. It starts below 0 by the progress carried over."""


def march(theatre: Theatre) -> None:
    _March(theatre).run()
    for military in theatre.militaries.values():
        bring_cargo(military)


def bring_cargo(military: Military) -> None:
    batches = military.nation.forces.batches
    for batch in batches.values():
        if batch.carrier:
            batch.hex = batches[batch.carrier].hex


class _March:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self.posts = {
            label: {id(post.force): post for post in posts} for label, posts in theatre.posts().items()
        }
        self.warring = {military for military in theatre.militaries.values() if military.nation.enemies}
        self.agenda: dict[int, list[_Marcher]] = {}
        self.halted: set[int] = set()
        self.battlefields: set[str] = set()

    def run(self) -> None:
        for military in self.theatre.militaries.values():
            self._start(military)
        while self.agenda:
            now = min(self.agenda)
            arriving = [each for each in self.agenda.pop(now) if id(each.batch) not in self.halted]
            arriving = self._without_those_met_head_on(arriving, now)
            for marcher in arriving:
                self._step(marcher)
            for label in sorted({each.batch.hex for each in arriving if each.military in self.warring}):
                self._meet(label)
            for marcher in arriving:
                if marcher.batch.route and id(marcher.batch) not in self.halted:
                    self._schedule(marcher, now)

    def _start(self, military: Military) -> None:
        context, batches = military.context, military.serving()
        for batch in batches:
            military.posts[batch.id] = batch.hex
            batch.moved = batch.fought = False
        for batch in [each for each in batches if each.destination and each.units]:
            navigator = navigator_for(batch, context, context.rules)
            review_route(context, batch, navigator)
            if batch.route and obeys(context, batch):
                marcher = _Marcher(military, batch, navigator, -batch.progress)
                batch.progress = 0
                self._schedule(marcher, 0)

    def _schedule(self, marcher: _Marcher, now: int) -> None:
        batch, military, navigator = marcher.batch, marcher.military, marcher.navigator
        # A forecast's map ends where the chart does.
        if (place := self.theatre.hexes.get(batch.route[0])) is None:
            return
        speed, reach = navigator.speed, navigator.reach
        cost = step_cost(place, military.nation, navigator.mobility, self.theatre.rules)
        if cost is None:
            military.context.warn(
                "route_blocked",
                f"{batch.id} found {batch.route[0]} closed to it, and will seek another way.",
                hex=batch.route[0],
                batches=[batch.id],
            )
            batch.route = ()
        elif batch.carrier:
            marcher.spent = min(cost, speed)
            self.agenda.setdefault(1, []).append(marcher)
        elif marcher.spent + cost > speed:
            batch.progress = speed - marcher.spent
        # With dry tanks it can still scrounge enough for one hex a month, so it is never stranded for good.
        elif reach is not None and batch.hexes_run >= reach and batch.moved:
            military.context.warn(
                "out_of_fuel",
                f"{batch.id} ran out of fuel at {military.context.hex_name(batch.hex)}.",
                hex=batch.hex,
                batches=[batch.id],
            )
        else:
            marcher.spent += cost
            due = max(now + 1, ceil_div(marcher.spent * SLICES, speed))
            self.agenda.setdefault(due, []).append(marcher)

    def _would_fight(self, label: str, posts: Collection[Post]) -> bool:
        field = self.theatre.field(label, posts)
        if field is None:
            return False
        return self.theatre.would_fight(posts, field)

    def _without_those_met_head_on(self, arriving: list[_Marcher], now: int) -> list[_Marcher]:
        """Where enemies would swap hexes in the same instant, a roll says who is caught before leaving."""
        crossings: dict[tuple[str, str], list[_Marcher]] = {}
        for marcher in arriving:
            crossings.setdefault((marcher.batch.hex, marcher.batch.route[0]), []).append(marcher)
        for (here, there), outbound in sorted(crossings.items()):
            inbound = crossings.get((there, here), []) if here < there else []
            if inbound and self._would_fight(
                here, [Post(each.military, each.batch) for each in (*outbound, *inbound)]
            ):
                cup = self.theatre.dice.cup(SEALED, f"{here}-{there}")
                caught = cup.choose(f"meeting/{now}", "Where crossing forces meet", [outbound, inbound])
                self.halted.update(id(each.batch) for each in caught)
        return [each for each in arriving if id(each.batch) not in self.halted]

    def _step(self, marcher: _Marcher) -> None:
        batch, military = marcher.batch, marcher.military
        post = self.posts.get(batch.hex, {}).pop(id(batch), None) or Post(military, batch)
        batch.carrier = None
        military.came_from[batch.id] = batch.hex
        batch.hex, batch.route, batch.moved = batch.route[0], batch.route[1:], True
        batch.hexes_run += 1
        military.visited.add(batch.hex)
        self.posts.setdefault(batch.hex, {})[id(batch)] = post
        if not batch.route:
            military.context.tell(
                "arrived",
                f"{batch.id} reached {military.context.hex_name(batch.hex)}.",
                hex=batch.hex,
                batches=[batch.id],
            )
            # An aircraft keeps its destination until it is known to have landed there.
            if not marcher.navigator.mobility.runway:
                batch.destination = None

    def _meet(self, label: str) -> None:
        posts = self.posts[label].values()
        if label not in self.battlefields:
            if not self._would_fight(label, posts) or self._overrun(label):
                return
            self.battlefields.add(label)
        present = {post.military.nation.id for post in posts}
        self.halted.update(id(post.force) for post in posts if post.military.nation.enemies & present)

    def _overrun(self, label: str) -> bool:
        """True if the hex was cleared with no battle."""
        posts = self.posts[label]
        swept = overrun(self.theatre, label, list(posts.values()))
        for post in swept:
            self.halted.add(id(post.force))
            del posts[id(post.force)]
        return bool(swept) and not self._would_fight(label, posts.values())
