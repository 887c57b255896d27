"""A battle fought many times over on paper, for its odds."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from msgspec import Struct
from pydantic import Field as Bounds

from newdawn.atlas.state import Hex
from newdawn.core import lookup, terms
from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.orders import Objection, error, unknown
from newdawn.core.schema import Key, Name, Percent, Schema
from newdawn.military.rules.combat.battle import Battle
from newdawn.military.rules.combat.fighter import Field, Fighter
from newdawn.military.rules.schema import Layer, MilitaryRules, Stance
from newdawn.military.rules.terrain import SURFACE, landscape_of, layer_at, mobility_of
from newdawn.research.rules import designs, metacaps
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, MetaCap, Mount, Research

MAX_TRIALS = 500
MAX_CONTINGENTS = 8
# Counted and not timed, so that a question always gets the same answer. It is about a second's work.
MAX_WORK = 100_000


class GuessedPart(Schema):
    type: Key
    caps: terms.Levels = {}


class Guess(Schema):
    """A guess at a rival's design. It is worked out with your own technology."""

    template: Key
    parts: Annotated[tuple[GuessedPart, ...], Bounds(min_length=1, max_length=terms.MAX_LISTED)]


class Contingent(Schema):
    design: Name | Guess
    units: Annotated[int, Bounds(strict=True, ge=1, le=100_000)]
    experience: Annotated[int, Bounds(strict=True, ge=0, le=20)] = 0
    morale: Percent | None = None
    stance: Stance | None = None
    retreat_at: Percent | None = None
    layer: Layer | None = None


Force = Annotated[tuple[Contingent, ...], Bounds(min_length=1, max_length=MAX_CONTINGENTS)]


class WarGameQuery(Schema):
    attacker: Force
    defender: Force
    """The defending side, which has the cover of the ground."""
    terrain: Key = "open"
    features: terms.Keys = ()
    trials: Annotated[int, Bounds(strict=True, ge=1, le=MAX_TRIALS)] = 200


class ExpectedLoss(Struct, frozen=True):
    """The average losses of one force, in hundredths of a unit."""

    name: str
    units: int
    disabled: int
    destroyed: int


class SideOdds(Struct, frozen=True):
    wins: int
    losses: list[ExpectedLoss]


class Odds(Struct, frozen=True):
    trials: int
    attacker: SideOdds
    defender: SideOdds
    undecided: int


class Entrant(NamedTuple):
    """A contingent whose design has been worked out. Its side is "attacker" or "defender"."""

    side: str
    contingent: Contingent
    name: str
    specs: Specs


class IllegalWarGameError(ValueError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def war_game(query: WarGameQuery, research: Research, rules: MilitaryRules) -> Odds:
    """Fights a battle many times over, and returns the odds.

    It knows only the flaws that were found. Its dice are not the game's, and are the same each time.
    """
    research = clone(research)
    sides = {"attacker": query.attacker, "defender": query.defender}
    if problems := list(_problems(query, sides, research, rules)):
        raise IllegalWarGameError(problems)
    catalogue = Catalogue(research, rules)
    order = [(side, each, _design(each, research)) for side, force in sides.items() for each in force]
    entrants = [Entrant(side, each, design.name, catalogue[design.id]) for side, each, design in order]
    return fight_out(entrants, Hex(query.terrain, query.features), query.trials, rules)


def fight_out(
    order: Sequence[Entrant], place: Hex, most_trials: int, rules: MilitaryRules, most_work: int = MAX_WORK
) -> Odds:
    """Fights a battle between forces that can all be in that place, until the trials or the work run out."""
    field = Field("paper", landscape_of(place, rules), {"attacker": {"defender"}, "defender": {"attacker"}})
    wins = {"attacker": 0, "defender": 0}
    disabled, destroyed = [0] * len(order), [0] * len(order)
    trials = work = 0
    while trials < most_trials and work < most_work:
        fighters = [
            _fighter(f"{(number + trials) % len(order)}", side, each, specs, field, rules)
            for number, (side, each, _, specs) in enumerate(order)
        ]
        battle = Battle(fighters, field, rules, Dice.throwaway(f"war game {trials}"))
        battle.fight()
        trials, work = trials + 1, work + _work_of(battle)
        if len(victors := battle.victors()) == 1:
            wins[victors[0]] += 1
        for number, fighter in enumerate(fighters):
            disabled[number] += fighter.disabled
            destroyed[number] += fighter.destroyed

    def odds(wanted: str) -> SideOdds:
        losses = [
            ExpectedLoss(name, each.units, disabled[n] * 100 // trials, destroyed[n] * 100 // trials)
            for n, (side, each, name, _) in enumerate(order)
            if side == wanted
        ]
        return SideOdds(wins[wanted], losses)

    return Odds(trials, odds("attacker"), odds("defender"), trials - sum(wins.values()))


def _work_of(battle: Battle) -> int:
    """Each contingent and each of its weapons acts once to deploy, and once in each round."""
    return sum(1 + len(each.specs.weapons) for each in battle.fighters) * (1 + len(battle.rounds))


def _fighter(
    tag: str, side: str, contingent: Contingent, specs: Specs, field: Field, rules: MilitaryRules
) -> Fighter:
    layer = layer_at(specs, contingent.layer, field.landscape, rules)
    stance = contingent.stance or ("attack" if side == "attacker" else "defend")
    return Fighter(
        tag,
        side,
        tag,
        specs,
        layer,
        contingent.units,
        rules.morale.start if contingent.morale is None else contingent.morale,
        experience=contingent.experience,
        stance=stance,
        retreat_at=rules.combat.retreat_at if contingent.retreat_at is None else contingent.retreat_at,
        rounds_left=rules.logistics.rounds_carried if specs.weapons else 0,
        dug_in=side == "defender" and stance != "attack" and layer == SURFACE,
    )


def _design(contingent: Contingent, research: Research) -> Design:
    """A guess is written into the war game's own copy of the nation's research."""
    guess = contingent.design
    if isinstance(guess, str):
        return lookup.get(research.designs, guess)
    mounts = []
    for part in guess.parts:
        key = f"guess {len(research.metacaps)}"
        research.metacaps[key] = MetaCap(key, part.type, part.type, dict(part.caps), researched=True)
        mounts.append(Mount(key))
    design = Design(f"guess {len(research.designs)}", "Guessed design", guess.template, tuple(mounts))
    research.designs[design.id] = design
    return design


def _problems(
    query: WarGameQuery, sides: dict[str, Force], research: Research, rules: MilitaryRules
) -> Iterator[str]:
    if query.terrain not in rules.terrain:
        yield unknown("terrain", query.terrain, rules.terrain).message
    yield from (
        unknown("feature", key, rules.features).message for key in query.features if key not in rules.features
    )
    for side, force in sides.items():
        for number, contingent in enumerate(force, 1):
            for objection in _faults(contingent, query.terrain, research, rules):
                yield f"{side.title()} {number}: {objection.message}"


def _faults(
    contingent: Contingent, terrain: str, research: Research, rules: MilitaryRules
) -> Iterator[Objection]:
    guess = contingent.design
    if isinstance(guess, str):
        faults = (
            []
            if lookup.find(research.designs, guess)
            else [unknown("design", guess, lookup.names(research.designs))]
        )
    else:
        faults = [
            fault for part in guess.parts for fault in metacaps.illegalities(part.type, part.caps, rules)
        ]
        faults += (
            []
            if guess.template in rules.templates
            else [unknown("template", guess.template, rules.templates)]
        )
        faults = faults or list(designs.illegalities(_design(contingent, research), research, rules))
    yield from faults
    if not faults and terrain in rules.terrain:
        specs = Catalogue(research, rules)[_design(contingent, research).id]
        if (
            terrain not in mobility_of(specs, rules).costs
            if specs.propulsion
            else rules.terrain[terrain].water
        ):
            yield error(f"It cannot enter the terrain {rules.terrain[terrain].name}.")
