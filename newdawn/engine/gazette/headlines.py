"""A month's headlines. They are made from two public views, so none can say more than those do."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from newdawn.core.lookup import in_order
from newdawn.core.wording import counted, series
from newdawn.engine.briefing.relations import PublicRelation
from newdawn.engine.gazette.public import PublicView

HeadlineKind = Literal[
    "victory",
    "story",
    "fallen",
    "civil_war",
    "war",
    "civil_war_over",
    "peace",
    "first_edition",
    "alliance",
    "alliance_ended",
    "world_event",
    "new_faction",
    "renamed",
    "trade",
    "trade_ended",
    "last_months",
    "war_goes_on",
    "new_year",
    "quiet",
]

WEIGHTS: dict[HeadlineKind, int] = {
    "victory": 100,
    "story": 95,
    "fallen": 90,
    "civil_war": 85,
    "war": 80,
    "civil_war_over": 75,
    "peace": 70,
    "first_edition": 65,
    "alliance": 60,
    "alliance_ended": 55,
    "world_event": 50,
    "new_faction": 45,
    "renamed": 40,
    "trade": 35,
    "trade_ended": 30,
    "last_months": 25,
    "war_goes_on": 20,
    "new_year": 10,
    "quiet": 0,
}
MOST_OF_A_KIND = 3
"""More wars or treaties of one kind than this share one headline."""
COUNTDOWN = (1, 2, 3, 6, 12)
"""How many months are left when the end of a game is news."""


class Headline(Struct, frozen=True):
    """One piece of news, with a `kind` that is a stable code for programs."""

    kind: HeadlineKind
    weight: int
    """From 0 to 100. News that concerns no major faction has half the weight of its kind."""
    title: str
    text: str
    """It is Markdown in a `story`, which is a public item of the GM's plot, and otherwise plain."""
    factions: tuple[str, ...]
    """The ids of those that it is about."""


class _Wording(Struct, frozen=True):
    """How a kind of news about two factions is put. The titles take turns, so that editions differ."""

    titles: tuple[str, ...]
    text: str
    roundup: str


_PAIRS: dict[HeadlineKind, _Wording] = {
    "war": _Wording(
        ("{} and {} at war", "War between {} and {}", "{} and {} take up arms"),
        "The peace between {} and {} is over. Each may now march on the other's land.",
        "{} new wars break out",
    ),
    "peace": _Wording(
        ("{} and {} make peace", "Peace between {} and {}", "{} and {} lay down their arms"),
        "The war between {} and {} has ended.",
        "{} wars come to an end",
    ),
    "alliance": _Wording(
        ("{} and {} become allies", "Alliance binds {} and {}", "{} and {} join forces"),
        "{} and {} now share what they see, and open their borders to each other's forces.",
        "{} alliances are signed",
    ),
    "alliance_ended": _Wording(
        ("{} and {} part ways", "Alliance of {} and {} is over"),
        "{} and {} are allies no longer.",
        "{} alliances break up",
    ),
    "trade": _Wording(
        ("{} and {} sign a trade treaty", "Markets open between {} and {}", "{} and {} agree to trade"),
        "A trade treaty is in force between {} and {}.",
        "{} trade treaties are signed",
    ),
    "trade_ended": _Wording(
        ("{} and {} end their trade treaty", "Markets close between {} and {}"),
        "The trade treaty between {} and {} is no longer in force.",
        "{} trade treaties end",
    ),
    "war_goes_on": _Wording(
        ("No peace between {} and {}", "{} and {} still at war", "War of {} and {} goes on"),
        "Another month has ended with {} and {} at war.",
        "{} wars go on",
    ),
}
_ENDED: dict[str, HeadlineKind] = {"war": "peace", "alliance": "alliance_ended", "trade": "trade_ended"}
_QUIET = ("A quiet {}", "{} passes without alarm", "Little to report in {}", "No great news in {}")


def headlines(before: PublicView, after: PublicView, *, first: bool = False) -> list[Headline]:
    """Returns the news of the month that led from one view to the other, weightiest first.

    There is always some. Nations are named during the `first` month, so a new name is no news then.
    """
    month = _Month(before, after)
    news = [
        *month.verdict(),
        *month.fortunes(),
        *(month.first_edition() if first else month.new_names()),
        *month.wars_and_treaties(),
        *month.events(),
        *month.dates(),
    ]
    return sorted(news, key=lambda each: -each.weight) or [month.quiet()]


class _Month:
    def __init__(self, before: PublicView, after: PublicView) -> None:
        self.before, self.after, self.number = before, after, after.month - 1
        self.standing = [
            each for each in in_order(after.factions) if not each.fallen and each.role != "scavengers"
        ]

    def _headline(self, kind: HeadlineKind, title: str, text: str, *factions: str) -> Headline:
        is_minor = bool(factions) and all(self.after.factions[key].role != "major" for key in factions)
        return Headline(kind, WEIGHTS[kind] // (2 if is_minor else 1), title, text, factions)

    def _names(self, factions: Sequence[str]) -> list[str]:
        return [self.after.factions[key].name for key in factions]

    def _foes(self, view: PublicView, rebels: str) -> list[str]:
        """Returns the one faction that the rebels are known to fight. Of several, it is not public which."""
        wars = [each.factions for each in view.relations if each.kind == "war" and rebels in each.factions]
        foes = [key for pair in wars for key in pair if key != rebels and key in self.after.factions]
        return foes if len(foes) == 1 else []

    def _is_independent(self, faction: str) -> bool:
        return self.before.factions[faction].role == "rebels" != self.after.factions[faction].role

    def verdict(self) -> Iterator[Headline]:
        if (verdict := self.after.verdict) and verdict != self.before.verdict:
            winners = [key for key in verdict.winners if key in self.after.factions]
            title = (
                f"Victory for {series(self._names(winners))}" if winners else "The game ends with no victor"
            )
            yield self._headline("victory", title, verdict.why, *winners)

    def fortunes(self) -> Iterator[Headline]:
        """Yields the news of factions that have risen or fallen."""
        for now in in_order(self.after.factions):
            was = self.before.factions.get(now.id)
            if now.role == "scavengers" or (was and was.fallen):
                continue
            if now.fallen and was and was.role == "rebels":
                text = f"The rising is over. Nothing is left of the land or the forces of {now.name}."
                foes = self._foes(self.before, now.id)
                yield self._headline("civil_war_over", f"The end of {now.name}", text, now.id, *foes)
            elif now.fallen:
                text = f"{now.name} has neither land nor forces left. {self._count()}"
                yield self._headline("fallen", f"The fall of {now.name}", text, now.id)
            elif was is None and now.role == "rebels":
                foes = self._foes(self.after, now.id)
                title = f"Civil war in {self._names(foes)[0]}" if foes else "Civil war breaks out"
                text = f"A rising has begun, under the name of {now.name}."
                yield self._headline("civil_war", title, text, *foes, now.id)
            elif was is None:
                yield self._headline("new_faction", f"A new power: {now.name}", self._count(), now.id)
            elif self._is_independent(now.id):
                text = f"The civil war is over, and leaves {now.name} a nation apart."
                foes = self._foes(self.before, now.id)
                yield self._headline("civil_war_over", f"Independence for {now.name}", text, now.id, *foes)

    def first_edition(self) -> Iterator[Headline]:
        majors = [each.id for each in self.standing if each.role == "major"]
        if majors:
            title = f"A new dawn for {counted(len(majors), 'nation')}"
            text = f"This paper begins its record with {series(self._names(majors))}."
            yield self._headline("first_edition", title, text, *majors)

    def new_names(self) -> Iterator[Headline]:
        for now in self.standing:
            if (was := self.before.factions.get(now.id)) and was.name != now.name:
                text = f"The nation that was known as {was.name} has taken a new name."
                yield self._headline("renamed", f"{was.name} becomes {now.name}", text, now.id)

    def wars_and_treaties(self) -> Iterator[Headline]:
        pairs: dict[HeadlineKind, list[tuple[str, str]]] = {kind: [] for kind in _PAIRS}
        before, after = self._comparable(self.before), self._comparable(self.after)
        for each in after:
            if each not in before:
                pairs[each.kind].append(each.factions)
            elif each.kind == "war":
                pairs["war_goes_on"].append(each.factions)
        for each in before:
            # A war ends a trade treaty, and the end of a civil war has its own headline.
            told = each.factions in pairs["war"] or any(map(self._is_independent, each.factions))
            if each not in after and not told:
                pairs[_ENDED[each.kind]].append(each.factions)
        for kind, found in pairs.items():
            yield from self._of_pairs(kind, found)

    def _comparable(self, view: PublicView) -> dict[PublicRelation, None]:
        """Returns the relations whose change would be news in itself, as an ordered set.

        A fall ends a faction's treaties, a rising is a war, and a new rule may hide a kind or reveal it.
        """
        kinds = set(self.before.public_kinds) & set(self.after.public_kinds)
        lasting = {each.id for each in self.standing if each.id in self.before.factions}
        return dict.fromkeys(
            each for each in view.relations if each.kind in kinds and lasting.issuperset(each.factions)
        )

    def _of_pairs(self, kind: HeadlineKind, pairs: list[tuple[str, str]]) -> Iterator[Headline]:
        wording = _PAIRS[kind]
        if len(pairs) > MOST_OF_A_KIND:
            text = "; ".join(series(self._names(pair)) for pair in pairs)
            factions = dict.fromkeys(key for pair in pairs for key in pair)
            yield self._headline(kind, wording.roundup.format(len(pairs)), f"{text}.", *factions)
            return
        for turn, pair in enumerate(pairs, self.number):
            title, names = wording.titles[turn % len(wording.titles)], self._names(pair)
            yield self._headline(kind, title.format(*names), wording.text.format(*names), *pair)

    def events(self) -> Iterator[Headline]:
        for item in self.after.news:
            if item.month == self.number:
                yield self._headline("story", item.title, item.text)
        coming = self.after.calendar.month_name(self.after.month)
        for event in self.after.events:
            yield self._headline(
                "world_event", event.name, f"{event.text} Every nation feels it in {coming}."
            )

    def dates(self) -> Iterator[Headline]:
        calendar, last = self.after.calendar, self.after.last_month
        if last and not self.after.verdict and last - self.number in COUNTDOWN:
            text = f"The game is won by the best score at the end of {calendar.date_name(last)}."
            yield self._headline("last_months", f"{counted(last - self.number, 'month')} to go", text)
        if calendar.is_december(self.number):
            yield self._headline("new_year", f"Year {calendar.year_of(self.number)} ends", self._count())

    def quiet(self) -> Headline:
        title = _QUIET[self.number % len(_QUIET)].format(self.after.calendar.month_name(self.number))
        text = f"No new war, treaty or fall has come to this paper's ears. {self._count()}"
        return self._headline("quiet", title, text)

    def _count(self) -> str:
        return f"{counted(len(self.standing), 'nation stands', 'nations stand')}."
