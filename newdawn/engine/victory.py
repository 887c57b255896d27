"""Step 13: whether the game has been won."""

from collections.abc import Callable, Sequence
from typing import assert_never

from newdawn.core.lookup import in_order
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted, series
from newdawn.engine.schema import Ruleset
from newdawn.engine.score import score
from newdawn.engine.teams import Side, sides_of, teams_of
from newdawn.engine.world import Nation, Verdict, Victory, World
from newdawn.research.rules.catalogue import Catalogue


def hexes_to_win(world: World, rules: Ruleset) -> int:
    land = sum(not rules.terrain[place.terrain].water for place in world.hexes.values())
    return max(1, ceil_div(land * world.victory.land_share, 100))


def goal(world: World, rules: Ruleset) -> str:
    victory, in_teams = world.victory, bool(teams_of(world.factions))
    match victory.kind:
        case "land":
            shared = " A team's land is counted together." if in_teams else ""
            hexes = counted(hexes_to_win(world, rules), "hex")
            return f"Hold {victory.land_share}% of the land: {hexes}.{shared}"
        case "score":
            shared = " A team's scores are added up." if in_teams else ""
            return (
                f"Have the best score at the end of {world.calendar.date_name(victory.last_month)}.{shared}"
            )
        case "last_standing":
            return f"Be the last faction {'or team ' if in_teams else ''}standing."
        case "objectives":
            shared = " A team's objectives are counted together." if in_teams else ""
            return f"Be the first to achieve {counted(victory.objectives, 'secret objective')}.{shared}"
        case "none":
            return "This game has no winner: it runs until the GM ends it."
        case _:
            assert_never(victory.kind)


def judge(world: World, rules: Ruleset) -> Verdict | None:
    """Returns the verdict as `world.month` ends, if any.

    Only major factions can win. A team wins as one, its fallen members too, and sides that tie share it.
    """
    victory = world.victory
    if victory.kind == "none":
        return None
    majors = sides_of(rival for rival in in_order(world.factions) if rival.role == "major")
    standing = list(filter(_stands, majors))
    if not standing:
        return Verdict((), world.month, "Every faction has fallen, so nobody has won.")
    # A lone side has to outlast the seatless factions, if there ever were any.
    field = majors if len(majors) > 1 else sides_of(world.factions.values())
    if len(field) > 1 and sum(_stands(side) and not _is_routed(side, world) for side in field) == 1:
        return award(world, standing, "no rival is left standing")
    if victory.kind == "land":
        most, best = _best(world, standing, lambda nation: len(nation.territory))
        if most >= hexes_to_win(world, rules):
            why = f"{counted(most, 'hex is', 'hexes are')} {victory.land_share}% of the land or more"
            return award(world, best, why)
    if victory.kind == "objectives":
        most, best = _best(world, standing, lambda nation: nation.objectives_achieved)
        if most >= victory.objectives:
            return award(world, best, f"{counted(most, 'secret objective')} achieved")
    if victory.kind == "score" and world.month >= victory.last_month:
        _, best = _best(world, standing, lambda nation: _points(nation, rules))
        return award(world, best, f"the best score at the end of {world.calendar.date_name(world.month)}")
    return None


def award(world: World, sides: Sequence[Side], why: str) -> Verdict:
    """Returns the verdict that these sides have won. It names every member."""
    winners = tuple(rival.id for side in sides for rival in side)
    return Verdict(winners, world.month, f"Victory for {series(map(_named, sides))}: {why}.")


def _named(side: Side) -> str:
    members = series(rival.name for rival in side)
    return f"{side[0].team} ({members})" if side[0].team else members


def _stands(side: Side) -> bool:
    return not all(rival.fallen for rival in side)


def _is_routed(side: Side, world: World) -> bool:
    """Returns whether these are scavengers with nothing left. They may come back, and so never fall."""
    nation = world.nations[side[0].id]
    return side[0].role == "scavengers" and not (nation.territory or nation.forces.batches)


def scores_in(world: World, rules: Ruleset) -> dict[str, int]:
    """Returns the score of each major faction that still stands."""
    majors = (each.id for each in in_order(world.factions) if each.role == "major" and not each.fallen)
    return {key: _points(world.nations[key], rules) for key in majors}


def _points(nation: Nation, rules: Ruleset) -> int:
    return score(nation, Catalogue(nation.research, rules), rules).value


def _best(world: World, sides: Sequence[Side], merit: Callable[[Nation], int]) -> tuple[int, list[Side]]:
    """The highest sum that the standing members of any side have, and the sides that have it."""
    sums = [sum(merit(world.nations[rival.id]) for rival in side if not rival.fallen) for side in sides]
    return max(sums), [side for side, total in zip(sides, sums, strict=True) if total == max(sums)]


def play_on(world: World, victory: Victory) -> None:
    """Sets any verdict aside. A condition that still holds brings another at the end of the month."""
    world.victory, world.verdict = victory, None
