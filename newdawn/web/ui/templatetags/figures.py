"""How figures and names are printed. Nothing here works one out."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import template

from newdawn.core.calendar import date_name
from newdawn.core.events import Event
from newdawn.core.goods import Account, Bill
from newdawn.core.orders import Named
from newdawn.core.syntax import write_order
from newdawn.core.totals import Total
from newdawn.research.rules.metacaps import describe_caps

register = template.Library()

register.filter("month", date_name)
register.filter("as_text", write_order)
register.filter("caps", describe_caps)


@register.filter
def number(amount: int | Decimal) -> str:
    return f"{amount:,}".replace("-", "\N{MINUS SIGN}")


@register.filter
def signed(amount: int) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


@register.filter
def parts_of(amount: int, whole: int) -> str:
    """The rules keep fractions as whole hundredths or thousandths."""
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
def warnings_first(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: not event.warning)


@register.inclusion_tag("ui/total.html")
def total(figure: Total, change: bool = False) -> dict[str, Any]:
    """A figure that opens into its parts. A `change` always shows its sign."""
    return {"total": figure, "change": change}


@register.inclusion_tag("ui/total.html")
def ledger(account: Account | None) -> dict[str, Any]:
    """A good's change over a month, which opens into the ledger's lines."""
    figure = Total(account.closing - account.opening, account.lines) if account else Total()
    return total(figure, change=True)
