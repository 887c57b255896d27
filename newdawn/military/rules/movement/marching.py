"""Everyone marches at once, in small slices of the month, so that forces which cross paths meet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from newdawn.core.dice import SEALED
from newdawn.core.totals import ceil_div
from newdawn.core.wording import series
from newdawn.military.rules.movement.columns import close_ranks, columns, parties
from newdawn.military.rules.movement.overrun import overrun
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for, step_cost
from newdawn.military.rules.movement.routes import pass_waypoints, review_route
from newdawn.military.rules.obedience import obeys
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military, Post, Theatre

SLICES = 120


class _Stride(NamedTuple):
    """A step that a batch can take this month: the points that it will then have spent, and the slice."""

    spent: int
    due: int


@dataclass(slots=True, eq=False)
class _Marcher:
    military: Military
    batch: Batch
    navigator: Navigator
    spent: int
    """Points of Speed used this month. It starts below 0 by the progress carried over."""
    column: Sequence["_Marcher"] = ()
    """Those with which it takes each step, itself included. One that marches alone has none."""
    army: Sequence["_Marcher"] = ()
    """Those with which it takes the last step."""
    air_cover: list["_Marcher"] = field(default_factory=list)
    """Its army's aircraft, which take off as it arrives."""
    ready: _Stride | None = None
    """The step for which it is waiting."""

    @property
    def companions(self) -> Sequence["_Marcher"]:
        return self.army if len(self.batch.route) == 1 else self.column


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
        self.armies: list[list[_Marcher]] = []
        self.halted: set[int] = set()
        self.battlefields: set[str] = set()

    def run(self) -> None:
        for military in self.theatre.militaries.values():
            self._start(military)
        while self.agenda:
            now = min(self.agenda)
            arriving = self._unhindered(self.agenda.pop(now))
            self._catch_those_met_head_on(arriving, now)
            arriving = self._unhindered(arriving)
            for marcher in arriving:
                self._step(marcher)
            for label in sorted({each.batch.hex for each in arriving if each.military in self.warring}):
                self._meet(label)
            for marcher in arriving:
                if not marcher.batch.route:
                    self._call_air_cover(marcher, now)
                elif id(marcher.batch) not in self.halted:
                    self._schedule(marcher, now)
        for army in self.armies:
            _tell_of_waiting(army)

    def _start(self, military: Military) -> None:
        context, batches = military.context, military.serving()
        for batch in batches:
            military.posts[batch.id] = batch.hex
            batch.moved = batch.fought = False
        marchers = {}
        for batch in [each for each in batches if each.destination and each.units]:
            navigator = navigator_for(batch, context, context.rules)
            review_route(context, batch, navigator)
            if batch.route:
                marchers[batch.id] = _Marcher(military, batch, navigator, 0)
        for party in parties([each.batch for each in marchers.values()]):
            if len(party) > 1:
                for marcher in self._form_up([marchers[each.id] for each in party]):
                    self._set_off(marcher, 0)
            elif obeys(context, party[0]):
                self._set_off(marchers[party[0].id], 0)

    def _form_up(self, party: list[_Marcher]) -> list[_Marcher]:
        """Returns those of an army that march now. It does not wait for any that refuse to."""
        context = party[0].military.context
        close_ranks((each.batch for each in party), context, context.rules)
        aircraft = [each for each in party if each.navigator.mobility.runway]
        if len(aircraft) == len(party):
            return _obedient(aircraft)
        army = _obedient([each for each in party if not each.navigator.mobility.runway])
        by_id = {each.batch.id: each for each in army}
        for batches in columns((each.batch for each in army), context, context.rules):
            column = [by_id[each.id] for each in batches]
            for marcher in column:
                marcher.column, marcher.army, marcher.air_cover = column, army, aircraft
        self.armies.append(army)
        return army

    def _set_off(self, marcher: _Marcher, now: int) -> None:
        marcher.spent, marcher.batch.progress = -marcher.batch.progress, 0
        self._schedule(marcher, now)

    def _call_air_cover(self, marcher: _Marcher, now: int) -> None:
        if not marcher.air_cover:
            return
        for aircraft in _obedient([each for each in marcher.air_cover if id(each.batch) not in self.halted]):
            self._set_off(aircraft, now)
        marcher.air_cover.clear()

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
            self._go_together(marcher, _Stride(min(cost, speed), 1), now)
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
            spent = marcher.spent + cost
            if marcher.companions:
                batch.progress = cost
            self._go_together(marcher, _Stride(spent, ceil_div(spent * SLICES, speed)), now)

    def _go_together(self, marcher: _Marcher, stride: _Stride, now: int) -> None:
        """Has a batch take its next step as soon as all its companions can take theirs."""
        marcher.ready, group = stride, marcher.companions or [marcher]
        steps, due = len(marcher.batch.route), now + 1
        for each in group:
            if not each.ready or len(each.batch.route) != steps:
                return
            due = max(due, each.ready.due)
        self.agenda.setdefault(due, []).extend(group)

    def _unhindered(self, marchers: list[_Marcher]) -> list[_Marcher]:
        return [each for each in marchers if not self._is_held_up(each)]

    def _is_held_up(self, marcher: _Marcher) -> bool:
        if companions := marcher.companions:
            return any(id(each.batch) in self.halted for each in companions)
        return id(marcher.batch) in self.halted

    def _would_fight(self, label: str, posts: Collection[Post]) -> bool:
        field = self.theatre.field(label, posts)
        if field is None:
            return False
        return self.theatre.would_fight(posts, field)

    def _catch_those_met_head_on(self, arriving: list[_Marcher], now: int) -> None:
        """Where enemies would swap hexes in the same instant, a roll says who is caught before leaving."""
        crossings: dict[tuple[str, str], list[_Marcher]] = {}
        for marcher in arriving:
            crossings.setdefault((marcher.batch.hex, marcher.batch.route[0]), []).append(marcher)
        both_ways = [
            (here, there) for here, there in crossings if here < there and (there, here) in crossings
        ]
        for here, there in sorted(both_ways):
            outbound, inbound = crossings[here, there], crossings[there, here]
            posts = [Post(each.military, each.batch) for each in (*outbound, *inbound)]
            if self._would_fight(here, posts):
                cup = self.theatre.dice.cup(SEALED, f"{here}-{there}")
                caught = cup.choose(f"meeting/{now}", "Where crossing forces meet", [outbound, inbound])
                self.halted.update(id(each.batch) for each in caught)

    def _step(self, marcher: _Marcher) -> None:
        batch, military = marcher.batch, marcher.military
        post = self.posts.get(batch.hex, {}).pop(id(batch), None) or Post(military, batch)
        assert marcher.ready
        marcher.spent, marcher.ready = marcher.ready.spent, None
        batch.carrier, batch.progress = None, 0
        military.came_from[batch.id] = batch.hex
        batch.hex, batch.route, batch.moved = batch.route[0], batch.route[1:], True
        batch.hexes_run += 1
        military.visited.add(batch.hex)
        self.posts.setdefault(batch.hex, {})[id(batch)] = post
        # An aircraft keeps its waypoints for its next sortie, and its destination until it has landed there.
        if not marcher.navigator.mobility.runway:
            pass_waypoints(batch)
            batch.destination = batch.destination if batch.route else None
        if not batch.route:
            batch.in_step = False
            _tell_of_arrival(marcher)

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


def _obedient(marchers: list[_Marcher]) -> list[_Marcher]:
    return [each for each in marchers if obeys(each.military.context, each.batch)]


def _tell_of_arrival(marcher: _Marcher) -> None:
    context, batch = marcher.military.context, marcher.batch
    place = context.hex_name(batch.hex)
    if not marcher.army:
        context.tell("arrived", f"{batch.id} reached {place}.", hex=batch.hex, batches=[batch.id])
    elif marcher is marcher.army[0]:
        context.tell("arrived", f"{batch.army} reached {place}.", hex=batch.hex)


def _tell_of_waiting(army: list[_Marcher]) -> None:
    for column in (each.column for each in army if each is each.column[0]):
        context, batch = column[0].military.context, column[0].batch
        if len(column) < len(army) and all(each.ready and len(each.batch.route) == 1 for each in column):
            ids = [each.batch.id for each in column]
            text = f"{series(ids)} waited at {context.hex_name(batch.hex)} for the rest of {batch.army}."
            context.tell("waiting", text, hex=batch.hex, batches=ids)
