"""A report's events as lines to read, each with names in place of ids and a link to its place."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from newdawn.core.events import Event
from newdawn.core.wording import series
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.kinds import Page, kind_of
from newdawn.engine.debrief.old_events import with_keys
from newdawn.engine.report import Report
from newdawn.research.rules.history import Discovery

# An id or a hex's label that stands alone. One in brackets, or before them, already has a name beside it.
_BARE = re.compile(r"(?<![\w(])[A-Z]+\d+\b(?=(?P<brackets> \()?)")


class PageLink(Struct, frozen=True):
    """A page of the seat. `subject` is the hex of `map` and `battle`, or the id of a batch or a design."""

    page: Page
    subject: str | None = None


class ReportLine(Struct, frozen=True):
    """An event, worded for people. `kind`, `warning` and `hex` are the event's."""

    kind: str
    text: str
    warning: bool = False
    hex: str | None = None
    link: PageLink | None = None
    discovery: Discovery | None = None
    """The flaw that it tells of."""
    times: int = 1
    """How many events said just this."""

    @property
    def in_full(self) -> str:
        return f"{self.text} ({self.times} times)" if self.times > 1 else self.text


def force_names(briefing: Briefing) -> dict[str, str]:
    """Returns, by id, what to call the faction's batches, and all else that fought for it last month."""
    nation, report = briefing.nation, briefing.report or Report(month=0)
    names = {each.id: each.name for battle in report.battles for each in battle.belligerents if each.id}
    names |= report.batches_gone
    for key, batch in nation.forces.batches.items():
        names[key] = batch.name or nation.research.designs[batch.design].name
    return {key: f"{name} ({key})" for key, name in names.items()}


def lines_of(briefing: Briefing) -> list[ReportLine]:
    """Returns the lines of last month, in the order in which things happened. Equal ones are joined."""
    report, names = briefing.report or Report(month=0), force_names(briefing)
    unclaimed, lines = list(report.discoveries), []
    for event in _with_one_contamination([with_keys(each) for each in report.events], briefing):
        found = None
        if event.kind == "flaw_found":
            found = next((each for each in unclaimed if each.metacap == event.subject), None)
            unclaimed = [each for each in unclaimed if each is not found]
        text, link = _named(event, names, briefing), _link(event, found, briefing, report)
        lines.append(
            ReportLine(event.kind, text, event.warning, found.hex if found else event.hex, link, found)
        )
    alike = Counter(lines)
    return [replace(line, times=times) for line, times in alike.items()]


def _with_one_contamination(events: list[Event], briefing: Briefing) -> list[Event]:
    """Tells in one event of all the batches that contamination harmed."""
    harmed = [each for each in events if each.kind == "contaminated"]
    if len(harmed) < 2:
        return events
    batches = tuple(key for each in harmed for key in each.batches)
    places = series(dict.fromkeys(briefing.hex_name(each.hex) for each in harmed if each.hex))
    text = f"{series(batches)} took damage from the contamination at {places}."
    joined = replace(harmed[0], text=text, batches=batches)
    return [joined if each is harmed[0] else each for each in events if each not in harmed[1:]]


def with_names(events: Iterable[Event], briefing: Briefing) -> list[Event]:
    """Returns events, such as a forecast's, with names in their sentences as a report's lines have."""
    names = force_names(briefing)
    return [replace(each, text=_named(each, names, briefing)) for each in events]


def _named(event: Event, names: Mapping[str, str], briefing: Briefing) -> str:
    """Names each batch where it is first mentioned, so that B7 can march to the hex B7."""
    unnamed = set(event.batches)

    def name(found: re.Match[str]) -> str:
        key = found[0]
        if key in unnamed:
            unnamed.remove(key)
            return names.get(key, f"Batch {key}")
        # A hex that was renamed had another name, or none, when the event happened.
        if key == event.hex and not found["brackets"] and event.kind != "renamed":
            return briefing.hex_name(key, near=True)
        return key

    return _BARE.sub(name, event.text)


def _link(event: Event, found: Discovery | None, briefing: Briefing, report: Report) -> PageLink | None:
    """Links to the nearest thing that still exists."""
    page, nation = kind_of(event.kind).page, briefing.nation
    if page == "service_record":
        known = nation.research.designs.keys() | nation.research.metacaps.keys()
        subjects = [*(found.designs if found else ()), event.subject]
        return next((PageLink(page, each) for each in subjects if each in known), PageLink("research"))
    if page == "battle" and any(each.hex == event.hex for each in report.battles):
        return PageLink(page, event.hex)
    if page not in ("battle", "batch", "map"):
        return page and PageLink(page)
    batch = next((key for key in event.batches if key in nation.forces.batches), None)
    if batch and (page == "batch" or not event.hex):
        return PageLink("batch", batch)
    if event.hex:
        return PageLink("map", event.hex)
    return PageLink("map" if page == "map" and not event.batches else "forces")
