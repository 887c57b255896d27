"""One edition as a page lays it out, with the back numbers beside it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.http import Http404, HttpRequest

from newdawn.core.lookup import in_order
from newdawn.engine.gazette.headlines import Headline
from newdawn.factions.rules.state import Rival
from newdawn.games.models import Game
from newdawn.hosting.gazette.editions import BackNumber, Edition, back_numbers, edition_of, proclaimed_in
from newdawn.hosting.player.proclamations import Printed
from newdawn.web.ui.access import number_asked

_HEADINGS = {"war": "At war", "alliance": "Alliances", "trade": "Trade treaties"}


@dataclass(frozen=True)
class Reading:
    game: Game
    month: int | None
    """The month that is being played, as far as this reader knows."""
    back_numbers: list[BackNumber]
    edition: Edition | None

    @property
    def is_latest(self) -> bool:
        return self.edition is None or self.edition.month == self.back_numbers[0].month

    @cached_property
    def stop_press(self) -> list[Printed]:
        """What has been proclaimed since the latest edition."""
        return proclaimed_in(self.game, self.month, now=self.month) if self.month and self.is_latest else []

    @property
    def other_headlines(self) -> list[Headline]:
        """Those below the first story. Under a lead story, a quiet month needs no headline to say so."""
        if self.edition and self.edition.lead:
            return [each for each in self.edition.headlines if each.kind != "quiet"]
        return self.edition.headlines[1:] if self.edition else []

    @property
    def nations(self) -> list[Rival]:
        factions = in_order(self.edition.factions) if self.edition else []
        return [each for each in factions if each.role != "scavengers"]

    @property
    def relations(self) -> list[tuple[str, list[list[Rival]]]]:
        """The wars and treaties in force, as pairs of factions under a heading for each kind."""
        if (edition := self.edition) is None:
            return []
        pairs: dict[str, list[list[Rival]]] = {heading: [] for heading in _HEADINGS.values()}
        for each in edition.relations:
            pairs[_HEADINGS[each.kind]].append([edition.factions[key] for key in each.factions])
        return [(heading, found) for heading, found in pairs.items() if found]

    @property
    def years(self) -> list[tuple[int, list[BackNumber]]]:
        """The back numbers by year. The latest year is first, and its months run forward."""
        calendar = self.game.calendar
        years = groupby(self.back_numbers, lambda each: calendar.year_of(each.month))
        return [(year, list(numbers)[::-1]) for year, numbers in years]


def reading_asked(request: HttpRequest, game: Game, month: int | None) -> Reading:
    """Return the edition that `?edition=` names, or else the latest that is out while `month` is played."""
    numbers = back_numbers(game, now=month) if month else []
    asked = number_asked(request, "edition")
    if "edition" in request.GET and not (asked and month):
        raise Http404("The gazette has no such edition.")
    chosen = asked or next((each.month for each in numbers), None)
    return Reading(game, month, numbers, edition_of(game, chosen, now=month) if chosen and month else None)
