"""Exporting a faction's report for a forum, and its tables for a spreadsheet."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO
from typing import Literal, NamedTuple

from django.http import Http404

from newdawn.core.lookup import in_order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.lines import lines_of
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.games.models import Seat
from newdawn.hosting.notify.escaping import for_bbcode, for_markdown, for_spreadsheet
from newdawn.hosting.store.history import History, history_of
from newdawn.research.rules.metacaps import describe_caps

Markup = Literal["markdown", "bbcode"]
Rows = Iterator[Sequence[object]]
"""The first is the heading."""


def _stocks(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Good", "Held", "Last month"
    changes = (
        {each.good: each.closing - each.opening for each in briefing.report.ledger} if briefing.report else {}
    )
    for key, good in rules.goods.items():
        if (held := briefing.nation.economy.stocks.get(key, 0)) or changes.get(key):
            yield good.name, held, changes.get(key, 0)


def _ledger(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Good", "Cause", "Amount"
    for account in briefing.report.ledger if briefing.report else ():
        yield from ((rules.goods[account.good].name, line.label, line.amount) for line in account.lines)


def _production(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Line", "Capacity", "Staffed", "Made", "Short of"
    for work in briefing.report.works if briefing.report else ():
        yield work.name, work.capacity, work.staffed, work.made, ", ".join(work.short_of)


def _place(label: str, briefing: Briefing) -> str:
    return briefing.places[label].name if label in briefing.places else ""


def _structures(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Structure", "Design", "Hex", "Damage", "Place"
    for each in in_order(briefing.nation.economy.structures):
        name = briefing.nation.research.designs[each.design].name
        yield each.id, name, each.hex, each.damage, _place(each.hex, briefing)


def _batches(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Batch", "Design", "Hex", "Units", "Disabled", "Morale", "Training", "Veterancy", "Place"
    for each in in_order(briefing.nation.forces.batches):
        name = briefing.nation.research.designs[each.design].name
        figures = each.units, each.disabled, each.morale, each.training, each.veterancy
        yield each.id, name, each.hex, *figures, _place(each.hex, briefing)


def _technology(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Subcategory", "Level", "Points"
    research = briefing.nation.research
    for key, technology in rules.technology.items():
        yield technology.name, research.levels[key], research.points.get(key, 0)


def _metacaps(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Meta-Cap", "Type", "Caps", "Size", "Cost", "Rating", "Known flaws"
    for each in in_order(briefing.nation.research.metacaps):
        sheet, kind = briefing.metacaps[each.id], rules.metacap_types[each.type].name
        flaws = ", ".join(rules.flaws[defect.flaw].name for defect in each.flaws)
        yield each.name, kind, describe_caps(each.caps, rules), sheet.size, sheet.cost, sheet.rating, flaws


def _designs(briefing: Briefing, rules: Ruleset) -> Rows:
    stats = ("health", "armor", "profile", "speed", "maneuver", "crew")
    yield "Design", "Template", "Parts", *map(str.title, stats), "Price"
    research = briefing.nation.research
    for each in in_order(research.designs):
        sheet, parts = (
            briefing.designs[each.id],
            ", ".join(research.metacaps[key].name for key in each.metacaps),
        )
        price = ", ".join(f"{amount} {rules.goods[good].name}" for good, amount in sheet.price.items())
        yield (
            each.name,
            rules.templates[each.template].name,
            parts,
            *(sheet.stats.get(key, 0) for key in stats),
            price,
        )


def _hexes(briefing: Briefing, rules: Ruleset) -> Rows:
    yield "Hex", "Terrain", "Features", "Owner", "Reserves", "Seen", "Place"
    for label, seen in sorted(briefing.nation.chart.items()):
        features = ", ".join(rules.features[key].name for key in seen.features)
        reserves = ", ".join(f"{each.left} {rules.goods[good].name}" for good, each in seen.reserves.items())
        owner = briefing.factions[seen.owner].name if seen.owner else ""
        date = briefing.calendar.date_name(seen.month)
        yield (
            label,
            rules.terrain[seen.terrain].name,
            features,
            owner,
            reserves,
            date,
            _place(label, briefing),
        )


TABLES: dict[str, Callable[[Briefing, Ruleset], Rows]] = {
    "stocks": _stocks,
    "ledger": _ledger,
    "production": _production,
    "structures": _structures,
    "batches": _batches,
    "technology": _technology,
    "metacaps": _metacaps,
    "designs": _designs,
    "hexes": _hexes,
}


TABLE_NAMES = [*TABLES, "history"]


def table_of(name: str, seat: Seat, briefing: Briefing, rules: Ruleset) -> bytes:
    if name not in TABLE_NAMES:
        raise Http404(f"The tables are: {', '.join(TABLE_NAMES)}.")
    if name in TABLES:
        return as_csv(TABLES[name](briefing, rules))
    return as_csv(history_rows(history_of(seat, before=briefing.month), rules))


def history_rows(history: History, rules: Ruleset) -> Rows:
    stocks = {
        rules.goods[key].name if key in rules.goods else key: each for key, each in history.stocks.items()
    }
    columns = {
        "Month": history.months,
        **{name.title(): each for name, each in history.status.items()},
        **stocks,
    }
    yield list(columns)
    yield from zip(*columns.values(), strict=True)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Write rows as CSV, with a byte-order mark, without which Excel guesses at the encoding."""
    text = StringIO()
    csv.writer(text).writerows(map(for_spreadsheet, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


class _Style(NamedTuple):
    escape: Callable[[str], str]
    title: str
    heading: str
    item: str
    items: str


# Lists and not tables, which chats and many forums do not draw.
_STYLES: dict[Markup, _Style] = {
    "markdown": _Style(for_markdown, "# {}", "## {}", "- {}", "{}"),
    "bbcode": _Style(for_bbcode, "[size=150][b]{}[/b][/size]", "[b]{}[/b]", "[*]{}", "[list]\n{}\n[/list]"),
}


def write_report(briefing: Briefing, rules: Ruleset, markup: Markup) -> str:
    style = _STYLES[markup]
    blocks = [style.title.format(style.escape(f"{briefing.nation.name}, {briefing.date}"))]
    for heading, lines in _sections(briefing, rules).items():
        if lines:
            items = (style.item.format(style.escape(" ".join(line.split()))) for line in lines)
            blocks += [style.heading.format(heading), style.items.format("\n".join(items))]
    return "\n\n".join(blocks) + "\n"


def _sections(briefing: Briefing, rules: Ruleset) -> dict[str, list[str]]:
    nation = briefing.nation
    return {
        "The nation": [
            f"Citizens: {nation.citizens:,}",
            f"Domestic Support: {nation.support}",
            f"Hexes held: {len(nation.territory)}",
            f"Score: {briefing.outlook.score.value:,}",
            *(f"{each.name}: {each.value:,}" for each in briefing.custom_figures),
        ],
        "Last month": [each.in_full for each in lines_of(briefing)],
        "Dilemmas": [each.in_words(briefing.calendar) for each in nation.dilemmas.values()],
        "Secret objectives": [each.in_words(briefing.calendar) for each in nation.objectives.values()],
        "Stocks": [
            f"{name}: {held:,} ({change:+,})" for name, held, change in list(_stocks(briefing, rules))[1:]
        ],
        "Research": [
            f"{each.name}: {briefing.projects[each.id].percent}% done" for each in nation.research.projects
        ],
        "Forces": [
            f"{key}: {units} × {design} at {briefing.hex_name(str(label))}, morale {morale}"
            for key, design, label, units, _, morale, *_ in list(_batches(briefing, rules))[1:]
        ],
    }
