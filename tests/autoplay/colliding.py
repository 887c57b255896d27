"""Random orders that collide: several on one thing, on things that come or go, and from several factions."""

from collections import Counter

from newdawn.atlas.hexes import around
from newdawn.autoplay.random_player import filled_in, is_legal, legal_among, values_for
from newdawn.diplomacy.rules.deals.orders import Accept, OfferDeal
from newdawn.diplomacy.rules.deals.state import Consignment
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.forecast.forecast import rehearse
from newdawn.engine.orders.registry import ORDER_TYPES

KINDS_OF_THING = ("batch", "job", "structure", "design", "metacap", "leader", "deal")
_PILES = 5
_TRIES = 6
# These would soon leave nothing to collide on.
_RARE = {"disband": 25, "demolish": 25, "retire": 25, "dismiss": 25, "war": 30, "withdraw": 30, "action": 0}
_RARE |= {"invent": 0}
_ENDINGS = frozenset({"disband", "demolish", "dismiss", "merge", "cancel", "abandon"})


def things_of(nation):
    """By what an order calls each, its kind."""
    research = nation.research
    return {
        **dict.fromkeys(nation.forces.batches, "batch"),
        **{job.id: "job" for job in nation.economy.queue},
        **dict.fromkeys(nation.economy.structures, "structure"),
        **{each.name: "metacap" for each in research.metacaps.values()},
        **{each.name: "design" for each in research.designs.values()},
        **dict.fromkeys(nation.court.people, "leader"),
        **dict.fromkeys(nation.deals, "deal"),
    }


def named_in(order):
    def strings(value):
        if isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from strings(each)
        elif isinstance(value, str):
            yield value

    # B5 is a batch's id and may be a hex's label too.
    fields = order.model_dump(mode="json")
    places = [fields.pop(field, None) for field in ("hex", "hexes", "land")]
    return {*strings(fields), *(f"hex {label}" for label in strings(places))}


class Collider:
    """Adds to one faction's orders."""

    def __init__(self, briefing, orders, rules, rng):
        self.briefing, self.orders, self.rules, self.rng = briefing, list(orders), rules, rng
        self.things = things_of(briefing.nation)
        self.values = {kind: values_for(kind, briefing, rules) for kind in ORDER_TYPES}

    def collide(self, hexes):
        """`hexes` are those that every faction is pointed at this month."""
        self._trade_batches()
        for kind in self.rng.shuffled([*KINDS_OF_THING, "batch", "batch"])[:_PILES]:
            if known := sorted(name for name, its in self.things.items() if its == kind):
                self._pile_on(self.rng.choose(known), self.briefing, self.values)
        for deal in self.briefing.nation.deals.values():
            for name in (deal.id, *deal.give.hexes, *(each.id for each in deal.give.batches)):
                self._pile_on(name, self.briefing, self.values)
        for label in hexes:
            self._pile_on(label, self.briefing, self.values)
        self._pile_on_what_is_new()
        return legal_among(self.orders, self.briefing, self.rules)

    def _trade_batches(self):
        """Offers drawn by lot ask so much that hardly one is carried out."""
        nation = self.briefing.nation
        for deal in nation.deals.values():
            if deal.get.batches and deal.give == Consignment():
                self.orders = [each for each in self.orders if deal.id not in named_in(each)]
                self.orders.append(Accept(deal=deal.id))
        if (allies := sorted(nation.friends - {nation.id})) and nation.forces.batches:
            batch = self.rng.choose(sorted(nation.forces.batches))
            self.orders.append(OfferDeal(faction=allies[0], batches=(batch,)))

    def _pile_on_what_is_new(self):
        key = self.briefing.nation.id
        later = brief(rehearse(self.briefing, self.orders, self.rules).world, key, self.rules, None)
        if new := sorted(things_of(later.nation).keys() - self.things.keys()):
            values = {kind: values_for(kind, later, self.rules) for kind in ORDER_TYPES}
            for name in self.rng.shuffled(new)[:3]:
                self._pile_on(name, later, values)

    def _pile_on(self, name, briefing, values):
        places = [
            (kind, field)
            for kind, fields in values.items()
            for field, offered in fields.items()
            if name in offered and self.rng.chance(_RARE.get(kind.model_fields["type"].default, 100))
        ]
        wanted = len(self.orders) + self.rng.between(2, 4)
        for kind, field in self.rng.shuffled(places):
            if len(self.orders) < wanted and (order := self._order(kind, field, name, briefing, values)):
                self.orders.append(order)

    def _order(self, kind, field, name, briefing, values):
        given = {field: name if kind.term(field).shape == "name" else [name]}
        for _ in range(_TRIES):
            choices = values[kind] | self._likely(kind, name, briefing)
            order = filled_in(kind, choices, self.rules, self.rng, **given)
            if order and is_legal(order, briefing, self.rules) and not self._clashes(order):
                return order
        return None

    def _likely(self, kind, name, briefing):
        """Narrows the other fields to what is near the thing or like it, or most tries would be illegal."""
        nation = briefing.nation
        batches, designs = nation.forces.batches, nation.research.designs
        if (force := batches.get(name) or nation.economy.structures.get(name)) is None:
            return {}
        near = [key for key, each in batches.items() if each.hex == force.hex and key != name]
        alike = [each.name for each in designs.values() if each.template == designs[force.design].template]
        return {"batch": near, "carrier": near, "into": near, "design": alike, "hex": around(force.hex, 2)}

    def _clashes(self, order):
        """Two orders that decide one matter are both refused, so few such are let through."""
        subject = order.subject(self.briefing)
        taken = subject and any(each.subject(self.briefing) == subject for each in self.orders)
        return taken and self.rng.chance(90)


def collisions_in(world, orders, outcome):
    """Counts the collisions among orders that the month itself accepted.

    Two orders on one job, structure or deal always decide the same matter, so the check refuses both.
    """
    counts, shared = Counter(), {}
    for key, listed in orders.items():
        nation = world.nations[key]
        refused = {each.line for each in outcome.problems[key] if each.severity == "error"}
        accepted = {each.model_dump_json(): each for at, each in enumerate(listed, 1) if at not in refused}
        counts.update({"orders accepted": len(accepted), "orders refused in the month": len(refused)})
        counts.update(f"order: {each.type}" for each in accepted.values())
        sold = _sold(nation, outcome.reports[key])
        counts["given to a batch sold that month"] += sum(bool(sold & named_in(each)) for each in listed)
        verbs = _verbs_by_name(accepted.values())
        counts.update(_on_its_own_things(verbs, nation, outcome.world.nations[key]))
        for name in (each for each in verbs if each.startswith("hex ")):
            shared.setdefault(("hex", name), set()).add(key)
        for name in verbs.keys() & nation.deals.keys():
            shared.setdefault(("deal", nation.deals[name].ref), set()).add(key)
    counts.update(f"two factions on one {kind}" for (kind, _), keys in shared.items() if len(keys) > 1)
    return counts


def _sold(nation, report):
    done = {event.subject for event in report.events if event.kind == "deal_fulfilled"}
    return {batch.id for key in done & nation.deals.keys() for batch in nation.deals[key].give.batches}


def _verbs_by_name(orders):
    verbs = {}
    for order in orders:
        for name in named_in(order) - {getattr(order, "name", None)}:
            verbs.setdefault(name, []).append(order.type)
    return verbs


def _on_its_own_things(verbs, nation, later):
    before, after = things_of(nation), things_of(later)
    for name in verbs.keys() & (before | after):
        kind = before.get(name) or after[name]
        if len(verbs[name]) > 1:
            yield f"two on one {kind}"
        if name not in before:
            yield f"on a {kind} made that month"
        elif name not in after and kind != "deal" and _ENDINGS.isdisjoint(verbs[name]):
            yield "on a thing lost or finished that month"
