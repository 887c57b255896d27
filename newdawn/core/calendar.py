"""Months, and the steps within one."""

from enum import Enum, auto

from msgspec import Struct

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
# "March 12" would be read as a day.
_FIRST_FULL_YEAR = 100


class Calendar(Struct, frozen=True):
    """The date of a game's month 1."""

    month: int = 1
    """From 1 for January."""
    year: int = 1

    def month_of_year(self, month: int) -> int:
        """Where a month of the game falls in its year, from 1 for January."""
        return (self.month + month - 2) % len(MONTHS) + 1

    def year_of(self, month: int) -> int:
        return self.year + (self.month + month - 2) // len(MONTHS)

    def month_name(self, month: int) -> str:
        return MONTHS[self.month_of_year(month) - 1]

    def is_december(self, month: int) -> bool:
        return self.month_of_year(month) == len(MONTHS)

    def date_name(self, month: int) -> str:
        """The date of a month of the game, such as "March 2061" or "January, year 1"."""
        name, year = self.month_name(month), self.year_of(month)
        return f"{name} {year}" if self.year >= _FIRST_FULL_YEAR else f"{name}, year {year}"


class Step(Enum):
    """The points in a month at which orders are checked and carried out."""

    FOUNDING = auto()
    DIPLOMACY = auto()
    TRADE = auto()
    ORGANISATION = auto()
    MUSTER = auto()
    WORKFORCE = auto()
    BUILDING = auto()
    RESEARCH = auto()
    COVERT = auto()
    MOVEMENT = auto()
    STRIKES = auto()
    FIELDWORK = auto()
