"""The stats that the rules keep in a unit of their own, and how to show them to people."""

from decimal import Decimal

# Whole percentages, so that adding 20 to one adds 20%.
PERCENTAGES = frozenset({"efficiency", "endurance", "output", "productivity", "protection", "upkeep"})

# The rules use only integers, so these are kept in thousandths and tenths.
PARTS_IN_ONE = {"fuel_use": 1000, "rate_of_fire": 10}


def in_plain_units(stat: str, amount: int) -> Decimal:
    return Decimal(amount) / PARTS_IN_ONE.get(stat, 1)
