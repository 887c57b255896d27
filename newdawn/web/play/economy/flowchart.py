"""The production chain, laid out for SVG in columns from the ground to the people."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import log2
from statistics import fmean

from newdawn.core.goods import ENERGY
from newdawn.engine.forecast.production_chain import Chain, Link
from newdawn.engine.rulesets.loading import Ruleset

COLUMNS = ("Extraction", "Refining", "Power", "Works", "Uses")
WIDTH, PITCH, HEIGHT, LANE, GAP, TOP = 164, 226, 52, 2, 9, 28


@dataclass(eq=False)
class Box:
    """One box of the flowchart.

    With neither a link nor a name it is a lane, by which a good passes through a column.
    """

    column: int
    link: Link | None = None
    name: str = ""
    takes: dict[str, int] = field(default_factory=dict)
    sources: list["Box"] = field(default_factory=list)
    y: int = 0

    @property
    def x(self) -> int:
        return self.column * PITCH

    @property
    def width(self) -> int:
        return WIDTH

    @property
    def height(self) -> int:
        return HEIGHT if self.name else LANE

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    @property
    def filled(self) -> int:
        """The length of the box's bar, which shows how much of its capacity is used."""
        return (WIDTH - 20) * self.link.work.made // self.link.work.capacity if self.link else 0


@dataclass(frozen=True)
class Stream:
    source: str
    path: str
    width: float
    title: str


@dataclass(frozen=True)
class Flowchart:
    boxes: list[Box]
    streams: list[Stream]
    heads: list[tuple[int, str]]
    width: int
    height: int


def lay_out(chain: Chain, rules: Ruleset) -> Flowchart:
    boxes = [Box(_column(link, rules), link, link.work.name, link.takes) for link in chain.links]
    boxes += [Box(len(COLUMNS) - 1, name=name, takes=takes) for name, takes in chain.uses.items()]
    lanes: dict[tuple[Box, int], Box] = {}
    ways = []
    for box in boxes:
        for good, amount in box.takes.items():
            # What goes back upstream, as Energy does to the refineries, is left to the box's own title.
            for maker in (
                each for each in boxes if each.link and each.link.makes == good and each.column <= box.column
            ):
                between = (
                    lanes.setdefault((maker, each), Box(each)) for each in range(maker.column + 1, box.column)
                )
                way = [maker, *between, box]
                for before, after in pairwise(way):
                    after.sources.append(before)
                ways.append((way, good, amount))
    height = _stack([*boxes, *lanes.values()])
    streams = [
        Stream(
            way[0].link.work.key,
            _path(way),
            round(1 + log2(amount) / 2, 1),
            f"{amount} {rules.goods[good].name} to {way[-1].name}",
        )
        for way, good, amount in ways
        if way[0].link
    ]
    heads = [(column * PITCH, title) for column, title in enumerate(COLUMNS)]
    return Flowchart(boxes, streams, heads, PITCH * (len(COLUMNS) - 1) + WIDTH, height)


def _column(link: Link, rules: Ruleset) -> int:
    if link.work.key in rules.mines:
        return 0
    if any(source.burns == link.makes for source in rules.power.sources.values()):
        return 1
    return 2 if link.makes == ENERGY else 3


def _stack(boxes: list[Box]) -> int:
    """Each box goes near those that feed it, so that few streams cross. Returns the height of it all."""
    columns = [[box for box in boxes if box.column == column] for column in range(len(COLUMNS))]
    tallest = max(sum(box.height + GAP for box in column) for column in columns)

    def pull(box: Box) -> float:
        return fmean([each.middle for each in box.sources if each.column < box.column] or [TOP + tallest / 2])

    for column in columns:
        slack = (tallest - sum(box.height + GAP for box in column)) // (len(column) + 1)
        y = TOP + slack
        for box in sorted(column, key=pull):
            box.y, y = y, y + box.height + GAP + slack
    return TOP + tallest


def _path(way: list[Box]) -> str:
    first, last = way[0], way[-1]
    if first.column == last.column:
        out, start = first.x - 34, first.middle + 12
        return f"M{first.x} {start}C{out} {start} {out} {last.middle} {last.x} {last.middle}"
    path, bend = f"M{first.x + WIDTH} {first.middle}", (PITCH - WIDTH) // 2
    for before, after in pairwise(way):
        path += f"C{after.x - bend} {before.middle} {after.x - bend} {after.middle} {after.x} {after.middle}"
        path += "" if after is last else f"h{WIDTH}"
    return path
