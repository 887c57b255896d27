"""The economy's standing settings as one form. Each control stands for an order."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import QueryDict
from pydantic import ValidationError

from newdawn.core.orders import Order
from newdawn.core.schema import describe
from newdawn.economy.rules.mobilisation import Mobilise
from newdawn.economy.rules.rationing import Prioritise, rank_of
from newdawn.economy.rules.works import plants
from newdawn.hosting.player.orders import overruled
from newdawn.web.play.orders.saving import NotSavedError
from newdawn.web.play.visit import Visit

RANKS = range(1, 10)


@dataclass(frozen=True)
class Lever:
    name: str
    label: str
    standing: Order
    """The order that would leave things as they are."""
    field: str
    value: int
    """With the saved orders."""
    most: int

    @property
    def changed(self) -> bool:
        return bool(self.value != getattr(self.standing, self.field))

    def set_to(self, typed: str) -> Order:
        try:
            return self.standing.model_validate(self.standing.model_dump() | {self.field: int(typed)})
        except ValidationError as faults:
            raise NotSavedError(f"{self.label}: {describe(faults.errors()[0], skip=1)}", 400) from None
        except ValueError:
            raise NotSavedError(f"{self.label}: enter a whole number.", 400) from None


def mobilisation(visit: Visit) -> Iterator[Lever]:
    for flow in plants(visit.rules):
        points = visit.briefing.nation.economy.mobilised.get(flow, 0)
        standing = Mobilise.model_validate({"flow": flow, "points": points})
        most = getattr(visit.briefing.outlook, flow).value
        yield _lever(visit, flow, visit.rules.goods[flow].name, standing, "points", most)


def priorities(visit: Visit) -> Iterator[Lever]:
    for key, sector in visit.rules.sectors.items():
        standing = Prioritise(sector=key, rank=rank_of(key, visit.briefing.nation.economy, visit.rules))
        yield _lever(visit, f"rank-{key}", sector.name, standing, "rank", RANKS[-1])


def planned(visit: Visit, sent: QueryDict) -> list[Order]:
    """Return the saved list, changed to match the form. A control that is put back needs no order."""
    orders = list(visit.saved)
    for lever in (*mobilisation(visit), *priorities(visit)):
        if (typed := sent.get(lever.name, str(lever.value))) != str(lever.value):
            order = lever.set_to(typed)
            replaced = overruled(orders, [order], visit.briefing)
            orders = [each for each in orders if each not in replaced] + [order] * (order != lever.standing)
    return orders


def _lever(visit: Visit, name: str, label: str, standing: Order, field: str, most: int) -> Lever:
    alike = [order for order in visit.saved if type(order) is type(standing)]
    value = getattr(next(iter(overruled(alike, [standing], visit.briefing)), standing), field)
    return Lever(name, label, standing, field, value, max(most, value))
