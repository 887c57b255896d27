"""How figures and names are printed. Nothing here works one out."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from decimal import Decimal
from textwrap import wrap
from typing import Any

from django import template

from newdawn.atlas.places import Places, place_name
from newdawn.core.calendar import Calendar
from newdawn.core.events import Event
from newdawn.core.goods import Account, Bill
from newdawn.core.orders import Named
from newdawn.core.totals import NOTHING, Total
from newdawn.core.wording import counted
from newdawn.research.rules.metacaps import describe_caps
from newdawn.research.rules.specs import UPKEEP_SCALE

register = template.Library()

register.filter("caps", describe_caps)
register.filter("counted", counted)


@register.filter
def month(number: int, calendar: Calendar) -> str:
    return calendar.date_name(number)


@register.filter
def hex_name(label: str, places: Places) -> str:
    return place_name(label, places)


@register.filter
def hex_near(label: str, places: Places) -> str:
    return place_name(label, places, near=True)


@register.filter
def number(amount: int | Decimal) -> str:
    return f"{amount:,}".replace("-", "\N{MINUS SIGN}")


@register.filter
def signed(amount: int) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


@register.filter
def brief(amount: int) -> str:
    """Shorten a number with k or M, for the axis of a chart."""
    for unit, size in (("M", 1_000_000), ("k", 1000)):
        if abs(amount) >= size:
            return f"{parts_of(amount, size)}{unit}"
    return number(amount)


@register.filter
def span(length: timedelta) -> str:
    minutes = int(length.total_seconds()) // 60
    return counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")


@register.filter
def parts_of(amount: int, whole: int) -> str:
    """Print `amount / whole`. The rules keep fractions as whole hundredths or thousandths."""
    return number(Decimal(amount) / whole)


@register.filter
def words(key: str) -> str:
    return key.replace("_", " ").capitalize().replace("Metacap", "Meta-Cap")


@register.filter
def name_in(key: str, table: Mapping[str, Named]) -> str:
    return table[key].name if key in table else words(key)


@register.filter
def entry_in(key: str, table: Mapping[str, Any]) -> Any:
    return table.get(key)


@register.filter
def bill(amounts: Bill, goods: Mapping[str, Named]) -> str:
    return ", ".join(f"{number(amount)} {name_in(good, goods)}" for good, amount in amounts.items())


@register.filter
def wrapped(text: str) -> list[str]:
    """Wrap text on to two short lines, since SVG wraps nothing by itself."""
    return wrap(
        re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", text),
        30,
        max_lines=2,
        placeholder=" \N{HORIZONTAL ELLIPSIS}",
    )


@register.filter
def upkeep(amounts: Bill, goods: Mapping[str, Named]) -> str:
    return ", ".join(
        f"{parts_of(each, UPKEEP_SCALE)} {name_in(good, goods)}" for good, each in amounts.items()
    )


@register.filter
def trend(change: int) -> str:
    """Return the CSS class for a change in something of which more is better."""
    return "good" if change > 0 else "bad" if change < 0 else ""


@register.filter
def warnings_first(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: not event.warning)


@register.inclusion_tag("ui/total.html")
def total(figure: Total | None, change: bool = False) -> dict[str, Any]:
    """Render a figure that opens into its parts. A `change` shows its sign.

    A fallen nation's report has no figure.
    """
    return {"total": figure or NOTHING, "change": change}


@register.inclusion_tag("ui/total.html")
def ledger(account: Account | None) -> dict[str, Any]:
    """Render a good's change over a month, which opens into the ledger's lines."""
    figure = account.change if account else Total()
    return total(figure, change=True)
