"""Every major faction's score as one faction can know it: exact if it is public, and otherwise estimated."""

from math import hypot
from typing import Literal

from msgspec import Struct

from newdawn.core.lookup import in_order
from newdawn.core.totals import Total
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import score_parts
from newdawn.engine.standings.evidence import Evidence, Measure, RivalFigure
from newdawn.engine.standings.stand_in import stand_in
from newdawn.factions.rules.state import Rival
from newdawn.research.rules.catalogue import Catalogue

Certainty = Literal["exact", "close", "rough", "guess"]
Position = Literal["you", "ahead", "probably_ahead", "level", "probably_behind", "behind"]

# The widest margin of each, as a percent of the estimate.
_CERTAINTIES: dict[Certainty, int] = {"close": 10, "rough": 25}


class NationStanding(Struct, frozen=True):
    """A faction's score, and the range that it probably lies in."""

    faction: str
    score: int
    low: int
    high: int
    certainty: Certainty
    """It is a `guess` if the range is wide, or if nothing has been seen of the rival."""
    position: Position
    """Where the rival is against the reader. It is `ahead` or `behind` only if its whole range is."""
    month: int | None
    """The date of the latest evidence, if there is any."""
    figures: dict[Measure, RivalFigure]
    """What the estimate was made from. It is empty for the reader."""


class Standings(Struct, frozen=True):
    """The major factions that still stand, the highest score first."""

    public: bool
    own: Total
    rank: int | None
    """The reader's place by these scores, unless it has fallen or is not a major faction."""
    best_rank: int | None
    worst_rank: int | None
    """The places that the rivals' ranges leave open to it."""
    nations: list[NationStanding]


def standings(briefing: Briefing, rules: Ruleset) -> Standings:
    """Returns where a faction stands as its month begins, from nothing but its briefing."""
    own, me = briefing.outlook.score, briefing.nation.id
    evidence, catalogue = Evidence(briefing, rules), Catalogue(briefing.nation.research, rules)
    majors = [each for each in in_order(briefing.factions) if each.role == "major" and not each.fallen]
    rivals = [_of_rival(each, evidence, catalogue) for each in majors if each.id != me]
    mine = NationStanding(me, own.value, own.value, own.value, "exact", "you", briefing.month, {})
    is_ranked = len(rivals) < len(majors)

    def rank(scores: list[int]) -> int | None:
        return 1 + sum(each > own.value for each in scores) if is_ranked else None

    return Standings(
        public=briefing.scores is not None,
        own=own,
        rank=rank([each.score for each in rivals]),
        best_rank=rank([each.low for each in rivals]),
        worst_rank=rank([each.high for each in rivals]),
        nations=sorted([mine] * is_ranked + rivals, key=lambda each: -each.score),
    )


def _of_rival(rival: Rival, evidence: Evidence, catalogue: Catalogue) -> NationStanding:
    briefing, figures = evidence.briefing, evidence.on(rival.id)
    month = max((each.month for each in figures.values() if each.month), default=None)
    certainty: Certainty
    if briefing.scores is not None:
        score, margin, certainty, month = briefing.scores[rival.id], 0, "exact", briefing.month
    else:
        score, margin = _estimate(figures, evidence, catalogue)
        fitting = (key for key, most in _CERTAINTIES.items() if month and margin * 100 <= most * score)
        certainty = next(fitting, "guess")
    position = _position(score - briefing.outlook.score.value, margin)
    return NationStanding(
        rival.id, score, score - margin, score + margin, certainty, position, month, figures
    )


def _estimate(
    figures: dict[Measure, RivalFigure], evidence: Evidence, catalogue: Catalogue
) -> tuple[int, int]:
    """Returns a score and its margin. Both are rounded to tens, since more digits would claim too much."""
    low, middle, high = (
        score_parts(stand_in(evidence.briefing.nation, sizes, catalogue), catalogue, evidence.rules)
        for sizes in (
            {key: each.low for key, each in figures.items()},
            {key: each.value for key, each in figures.items()},
            {key: each.high for key, each in figures.items()},
        )
    )
    # A range can be cut short at one end, as technology is for a reader that has gained none.
    spreads = {key: max(high[key] - each, each - low[key]) for key, each in middle.items()}
    # These two come from one figure, so their errors add up, where those of the others partly cancel.
    margin = hypot(spreads.pop("output") + spreads.pop("structures"), *spreads.values())
    return round(sum(middle.values()), -1), max(10, round(round(margin), -1))


def _position(lead: int, margin: int) -> Position:
    if abs(lead) > margin:
        return "ahead" if lead > 0 else "behind"
    if abs(lead) * 2 > margin:
        return "probably_ahead" if lead > 0 else "probably_behind"
    return "level"
