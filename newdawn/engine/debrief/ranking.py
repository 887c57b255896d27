"""What mattered most in a month. It is judged by the kinds of events and by figures, never by wording."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from newdawn.core.goods import INDUSTRY
from newdawn.core.wording import counted
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.debrief.kinds import Tone, kind_of
from newdawn.engine.debrief.lines import PageLink, ReportLine, force_names
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.military.rules.combat.causes import losses_in_words
from newdawn.military.rules.combat.reasons import reasons_for, sides_in
from newdawn.military.rules.combat.record import BattleReport, losses_of, result_for
from newdawn.research.rules.history import Discovery

MOST_HIGHLIGHTS = 3
_MOST_LINES = 3
# Of a kind, so that a month of war still has room for a flaw or a treaty.
_MOST_ALIKE = 2
_TELLING_SUPPORT = 5
_TELLING_PERCENT_OF_CITIZENS = 2
_RESULTS: dict[str, tuple[str, Tone, int]] = {
    "won": ("Victory at {}", "good", 20),
    "lost": ("Defeat at {}", "bad", 35),
    "undecided": ("Fighting goes on at {}", "neutral", 20),
}


class Highlight(Struct, frozen=True):
    """One of the things that mattered most. `title` and `text` are plain text, and may hold users' names."""

    kind: str
    """An event's kind, or `support` or `citizens` for a large change in that figure."""
    tone: Tone
    title: str
    text: str
    link: PageLink | None = None
    discovery: Discovery | None = None


class Candidate(NamedTuple):
    weight: int
    highlight: Highlight
    told: Sequence[ReportLine] = ()
    """The lines that it says in full, and that need not be listed again."""


def leading(lines: Sequence[ReportLine], briefing: Briefing, rules: Ruleset) -> list[Candidate]:
    """Returns up to three things, the weightiest first. A quiet month has fewer."""
    if (report := briefing.report) is None:
        return []
    battles = [_battle(each, lines, briefing) for each in _largest_battles(report)]
    flaws = [_flaw(each, each.discovery, briefing, rules) for each in lines if each.discovery]
    chosen: list[Candidate] = []
    while len(chosen) < MOST_HIGHLIGHTS:
        # What a chosen battle won or lost is no further news, so the rest is weighed again each time.
        fields = {each.highlight.link.subject for each in chosen if each in battles and each.highlight.link}
        left = [each for each in lines if not (each.hex in fields and kind_of(each.kind).topic == "war")]
        kinds = [each.highlight.kind for each in chosen]
        candidates = [
            *(each for each in (*battles, *flaws) if kinds.count(each.highlight.kind) < _MOST_ALIKE),
            *(each for each in _by_kind(left, briefing, report) if each.highlight.kind not in kinds),
            *_figures(briefing, report),
        ]
        best = max(
            (each for each in candidates if each not in chosen), key=lambda each: each.weight, default=None
        )
        if best is None:
            break
        chosen.append(best)
    return chosen


def _largest_battles(report: Report) -> list[BattleReport]:
    """Returns one for each hex, which can have seen overruns as well as a battle."""
    ordered = sorted(report.battles, key=lambda each: sum(line.units for line in each.belligerents))
    return list({each.hex: each for each in ordered}.values())


def _battle(battle: BattleReport, lines: Sequence[ReportLine], briefing: Briefing) -> Candidate:
    """A battle weighs more the more units fell in it, against the size of the reader's army."""
    nation = briefing.nation
    result, losses = result_for(battle, nation.id), losses_of(battle, nation.id)
    title, tone, weight = _RESULTS[result]
    army = losses.units + sum(each.heads for each in nation.forces.batches.values())
    fallen = sum(
        each.disabled + each.destroyed
        for side in sides_in(battle, nation.id, nation.enemies)
        for each in side.forces
    )
    weight += min(45, 150 * fallen // max(1, army))
    here = [each for each in lines if each.hex == battle.hex]
    land = [each for each in here if each.kind in ("captured", "hex_lost")]
    weight = max([weight, *(kind_of(each.kind).weight + weight // 2 for each in land)])
    reasons = reasons_for(battle, nation, force_names(briefing))
    deciding = [each.text for each in reasons if result == "undecided" or each.helped == (result == "won")]
    lost = losses_in_words(losses)
    text = " ".join([*deciding[:1], f"You lost {lost or 'nothing'}.", *(each.text for each in land)])
    title = title.format(briefing.hex_name(battle.hex, near=True))
    # With two fights in the hex, it tells of only one.
    is_alone = (
        sum(each.hex == battle.hex for each in (briefing.report.battles if briefing.report else ())) == 1
    )
    told = [each for each in here if each.kind in ("battle", "overran") and is_alone]
    return Candidate(
        weight, Highlight("battle", tone, title, text, PageLink("battle", battle.hex)), told + land
    )


def _flaw(line: ReportLine, found: Discovery, briefing: Briefing, rules: Ruleset) -> Candidate:
    part, toll = briefing.nation.research.metacaps[found.metacap], found.toll
    weight = kind_of(line.kind).weight + min(20, toll.destroyed + toll.disabled + toll.warheads + toll.deaths)
    title = f"A flaw in {part.name}: {rules.flaws[found.flaw].name}"
    return Candidate(weight, Highlight(line.kind, "bad", title, line.text, line.link, found), [line])


def _by_kind(lines: Sequence[ReportLine], briefing: Briefing, report: Report) -> Iterator[Candidate]:
    """Events of one kind are one piece of news, which weighs a little more for each of them."""
    alike: dict[str, list[ReportLine]] = {}
    for line in lines:
        if kind_of(line.kind).weight and not line.discovery:
            alike.setdefault(line.kind, []).append(line)
    for key, group in alike.items():
        kind, told = kind_of(key), group[:_MOST_LINES]
        extra = _months_of_industry(briefing, report) if key == "built" else 3 * min(5, len(group) - 1)
        more = f" The report has {len(group) - len(told)} more like this." if group[len(told) :] else ""
        bad = kind.good is False or any(each.warning for each in told)
        tone: Tone = "bad" if bad else "good" if kind.good else "neutral"
        text = " ".join(each.in_full for each in told) + more
        yield Candidate(kind.weight + extra, Highlight(key, tone, kind.title, text, told[0].link), told)


def _months_of_industry(briefing: Briefing, report: Report) -> int:
    """Returns the weight of what was finished: 10 for each month of the nation's Industry, up to 30."""
    price = sum(briefing.designs[key].price.get(INDUSTRY, 0) * count for key, count in report.built.items())
    return min(30, 10 * price // max(1, briefing.outlook.industry.value))


def _figures(briefing: Briefing, report: Report) -> Iterator[Candidate]:
    """Hunger and unrest have no event of their own, and show only in the month's figures."""
    nation = briefing.nation
    for key, figure in report.figures.items():
        change, size = figure.value, abs(figure.value)
        if key == "support" and size >= _TELLING_SUPPORT:
            weight = 20 + size * (4 if change < 0 else 2)
            title = f"Domestic Support {'fell' if change < 0 else 'rose'} by {size}, to {nation.support}"
        elif key == "citizens" and change < 0:
            if (percent := 100 * size // (nation.citizens + size)) < _TELLING_PERCENT_OF_CITIZENS:
                continue
            weight, title = 25 + 3 * percent, f"You have {counted(size, 'citizen')} fewer"
        else:
            continue
        causes = sorted(
            (each for each in figure.parts if each.amount * change > 0), key=lambda each: -abs(each.amount)
        )
        text = " ".join(f"{each.label}: {_signed(each.amount)}." for each in causes[:_MOST_LINES])
        yield Candidate(
            min(80, weight), Highlight(key, "bad" if change < 0 else "good", title, text, PageLink("ledger"))
        )


def _signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "\N{MINUS SIGN}")
