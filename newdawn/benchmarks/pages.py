"""How long a player or a GM waits, in a game of six at month 30."""

from functools import partial
from statistics import quantiles

from msgspec import Struct

from newdawn.autoplay.players import STRATEGIES, computer_orders
from newdawn.autoplay.random_player import legal_among
from newdawn.benchmarks.campaign import Campaign, Load, browser, campaign
from newdawn.benchmarks.scratch import milliseconds
from newdawn.engine.orders.parsing import ParsedOrders, write_text
from newdawn.engine.worldgen.setup import Setup
from newdawn.hosting.player.orders import submit_orders
from newdawn.hosting.store.briefings import briefing_for, rules_for

_LOADS = 40


class PageTimes(Struct):
    """Each is the 95th percentile."""

    orders: int
    check_ms: float
    pages_ms: dict[str, float]

    def __str__(self) -> str:
        lines = [f"{taken:7.1f} ms  {name}" for name, taken in self.pages_ms.items()]
        return "\n".join([*lines, f"{self.check_ms:7.1f} ms  a check of {self.orders} orders, with forecast"])


def usual_campaign() -> Campaign:
    return campaign([*STRATEGIES, *STRATEGIES[:2]], 29, Setup(victory="none"))


def time_pages() -> PageTimes:
    played = usual_campaign()
    turn = played.game.current_turn()
    briefing, rules = briefing_for(turn, played.seat), rules_for(turn)
    orders = legal_among(computer_orders(briefing, rules, "conqueror"), briefing, rules)
    submit_orders(turn, played.seat, ParsedOrders.of(orders))
    check = partial(
        browser().post,
        f"/api/v1/games/{played.game.pk}/turns/current/check/",
        write_text(orders),
        "text/plain",
        headers={"Authorization": f"Bearer {played.token}"},
    )
    if (status := check().status_code) != 200:
        raise RuntimeError(f"The check was answered with {status}.")
    pages = {name: _p95(load) for name, load in played.pages().items()}
    return PageTimes(len(orders), _p95(check), dict(sorted(pages.items(), key=lambda page: page[1])))


def _p95(load: Load) -> float:
    return round(quantiles([milliseconds(load) for _ in range(_LOADS)], n=20, method="inclusive")[-1], 1)
