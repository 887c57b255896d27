"""The GM's choices for a new game, and the rules that follow from them."""

import secrets
from typing import Annotated

from pydantic import Field

from newdawn.engine.known_rules import public_rules
from newdawn.engine.rulesets.loading import Ruleset, house_rules, saved_house_rules, standard_ruleset
from newdawn.engine.scenario.choices import setup_in
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS
from newdawn.engine.worldgen.setup import Setup
from newdawn.games.models import Game


class Choices(Setup):
    """What the opening world is made from. It holds the map's seed, so it is the GM's alone."""

    factions: Annotated[int, Field(ge=1, le=MAX_FACTIONS)] = 6
    """How many seats there are for players."""
    seed: int = Field(ge=-(2**63), lt=2**63, default_factory=lambda: secrets.randbits(63))
    """The same seed gives the same map. It never decides a roll."""
    house_rules: str = ""
    """TOML, laid over the standard ruleset."""


def choices_of(game: Game) -> Choices:
    # A game that was set up before geography could be known keeps its fog.
    return Choices.model_validate({"known_geography": False, **game.setup})


def choices_for(scenario: Scenario, choices: Choices) -> Choices:
    """Returns the choices of a sound scenario. The seed and the generator's choices stay as they were."""
    chosen = {"factions": len(scenario.majors), "house_rules": scenario.house_rules, **setup_in(scenario)}
    return Choices.model_validate(choices.model_dump() | chosen)


def opening_rules(game: Game) -> Ruleset:
    toml = choices_of(game).house_rules
    return saved_house_rules(toml) if toml else standard_ruleset()


def public_opening_rules(game: Game) -> Ruleset:
    return public_rules(opening_rules(game))


def rules_chosen(choices: Choices) -> Ruleset:
    return house_rules(choices.house_rules) if choices.house_rules else standard_ruleset()
