"""Whether a game can start from a scenario. Every scenario passes through here, whatever made it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from newdawn.atlas.hexes import column_and_row, is_label
from newdawn.atlas.state import Hex
from newdawn.core.names import ID_LETTERS, name_fault, skeleton
from newdawn.core.orders import unknown
from newdawn.core.schema import MAX_AMOUNT, MAX_NAME, MAX_TEXT, Markdown, Name, Prose, describe
from newdawn.engine.gm.edits.custom_figures import definition_faults
from newdawn.engine.rulesets.loading import Ruleset, RulesetError
from newdawn.engine.rulesets.validation import useless_entries
from newdawn.engine.scenario import document
from newdawn.engine.scenario.building import as_order, scenario_rules
from newdawn.engine.scenario.choices import setup_in
from newdawn.engine.scenario.document import Faction, Scenario
from newdawn.engine.scenario.plot_checks import item_faults
from newdawn.engine.scenario.state_checks import limit_faults, trial_faults
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS
from newdawn.engine.worldgen.point_buy import quote
from newdawn.engine.worldgen.setup import MAX_MONTHS, Setup

MAX_FAULTS = 20

_MAX_NAMED = 4 * document.MAX_HEXES
_SETUP = TypeAdapter(Setup)
_NAME: TypeAdapter[str] = TypeAdapter(Name)
_MARKDOWN: TypeAdapter[str] = TypeAdapter(Markdown)
_PROSE: TypeAdapter[str] = TypeAdapter(Prose)


class Fault(NamedTuple):
    place: str
    """A path in the document, such as `hexes/B7/terrain`."""
    message: str
    unfinished: bool = False
    """A game cannot start from it yet, but it can be kept and worked on."""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place and not self.unfinished else self.message


class ScenarioError(ValueError):
    """Why a scenario is refused, in sentences that are fit to show."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return " ".join(self.problems)


def check_scenario(scenario: Scenario, rules: Ruleset | None = None, *, stored: bool = False) -> list[Fault]:
    """Returns a scenario's faults: at most MAX_FAULTS, and none if a game can start from it.

    `rules` are its own house rules unless given. What a game has `stored` already need only be playable, so
    its names and its nations' sizes are not judged again.
    """
    if rules is None:
        try:
            rules = scenario_rules(scenario)
        except RulesetError as error:
            return [Fault("house_rules", problem) for problem in error.problems[:MAX_FAULTS]]
        # A game under way may keep rules that would now be refused as pointless.
        if not (stored or scenario.state) and (futile := useless_entries(rules)):
            return [Fault("house_rules", problem) for problem in futile[:MAX_FAULTS]]
    # Each stage relies on those before it, and the first bounds the work of the rest.
    for stage in (
        _of_size(scenario),
        _of_contents(scenario, rules, stored),
        map(_placed, item_faults(scenario, rules, stored=stored)),
        map(_placed, limit_faults(scenario, rules, stored=stored)),
        _still_to_do(scenario, rules),
        map(_placed, trial_faults(scenario, rules)),
    ):
        if faults := list(islice(stage, MAX_FAULTS)):
            return faults
    return []


def require_sound(
    scenario: Scenario, rules: Ruleset | None = None, *, stored: bool = False, finished: bool = True
) -> None:
    """Checks a scenario.

    Raises ScenarioError with its faults. Unless it must be `finished`, work still to do is let pass.
    """
    faults = check_scenario(scenario, rules, stored=stored)
    if problems := [str(fault) for fault in faults if finished or not fault.unfinished]:
        raise ScenarioError(*problems)


def _placed(fault: str) -> Fault:
    place, _, cause = fault.partition(": ")
    return Fault("", fault) if " " in place else Fault(place, cause)


def _of_size(scenario: Scenario) -> Iterator[Fault]:
    if not scenario.hexes:
        yield Fault("hexes", "A map needs at least one hex.")
    # In a game under way, players may have named any hex.
    most_places = document.MAX_HEXES if scenario.state else document.MAX_PLACES
    for place, what, count, most in (
        ("hexes", "hexes", len(scenario.hexes), document.MAX_HEXES),
        ("places", "places", len(scenario.places), most_places),
        ("regions", "regions", len(scenario.regions), document.MAX_REGIONS),
        ("starts", "starts", len(scenario.starts), document.MAX_STARTS),
        ("factions", "major factions", len(scenario.majors), MAX_FACTIONS),
        ("factions", "factions", len(scenario.factions), document.MAX_STARTS),
        ("regions", "hexes in regions", sum(len(each.hexes) for each in scenario.regions), _MAX_NAMED),
    ):
        if count > most:
            yield Fault(place, f"A scenario has at most {most:,} {what}, and this has {count:,}.")


def _of_contents(scenario: Scenario, rules: Ruleset, stored: bool) -> Iterator[Fault]:
    yield from _of_texts(scenario)
    yield from _of_choices(scenario)
    yield from _of_map(scenario, rules)
    yield from _of_places(scenario)
    yield from _of_starts(scenario)
    yield from map(_placed, definition_faults(scenario.custom_figures, rules))
    if scenario.factions.keys() != {f"f{number + 1}" for number in range(len(scenario.factions))}:
        yield Fault("factions", "Their ids must be f1, f2 and so on, with no gaps.")
        return
    names = [(f"factions/{key}/name", each.name) for key, each in scenario.factions_in_order().items()]
    # A game under way may have names from before look-alikes were refused.
    yield from _of_names(names, ID_LETTERS, strict=not (stored or scenario.state))
    teams = {each.team: f"factions/{key}/team" for key, each in scenario.factions.items() if each.team}
    yield from _of_names([(at, team) for team, at in teams.items()], strict=False)
    for key, faction in scenario.factions.items():
        yield from _of_faction(key, faction, scenario, rules)


def _of_texts(scenario: Scenario) -> Iterator[Fault]:
    for place, most in (
        ("title", document.MAX_TITLE),
        ("opening", MAX_TEXT),
        ("credit", document.MAX_CREDIT),
    ):
        if len(text := getattr(scenario, place)) > most:
            yield Fault(place, f"It has at most {most:,} characters, and this has {len(text):,}.")
        elif text.strip():
            yield from _validated(place, _PROSE, text)
    for key, faction in scenario.factions.items():
        if faction.presentation and (text := faction.presentation.factbook):
            yield from _validated(f"factions/{key[:MAX_NAME]}/presentation/factbook", _MARKDOWN, text)
    if "\n" in scenario.title:
        yield Fault("title", "It must be one line.")


def _of_choices(scenario: Scenario) -> Iterator[Fault]:
    yield from _validated("", _SETUP, setup_in(scenario))
    yield from _within("month", [scenario.month], 1, MAX_MONTHS)


def _of_map(scenario: Scenario, rules: Ruleset) -> Iterator[Fault]:
    for label, place in scenario.hexes.items():
        yield from _of_hex(label, place, scenario, rules)
    for axis in zip(*map(column_and_row, filter(is_label, scenario.hexes)), strict=True):
        if max(axis) - min(axis) >= document.MAX_SIDE:
            yield Fault("hexes", f"A map is at most {document.MAX_SIDE} hexes across and down.")
    yield from _on_map("undiscovered", scenario.undiscovered, scenario)
    for label, hidden in scenario.undiscovered.items():
        yield from _known(f"undiscovered/{label[:MAX_NAME]}", "deposit", hidden, rules.deposits)
        yield from _within(f"undiscovered/{label[:MAX_NAME]}", hidden.values(), 0)


def _of_hex(label: str, place: Hex, scenario: Scenario, rules: Ruleset) -> Iterator[Fault]:
    at = f"hexes/{label[:MAX_NAME]}"
    if not is_label(label):
        yield Fault(at, "A hex's label is a column's capital letters and a row's number, such as B7.")
    yield from _known(f"{at}/terrain", "terrain", [place.terrain], rules.terrain)
    if place.owner is not None:
        yield from _known(f"{at}/owner", "faction", [place.owner], scenario.factions)
    if place.features:
        yield from _known(f"{at}/features", "feature", place.features, rules.features)
        if len(set(place.features)) < len(place.features):
            yield Fault(f"{at}/features", "A feature is listed twice.")
    if place.reserves:
        yield from _known(f"{at}/reserves", "deposit", place.reserves, rules.deposits)
        amounts = (amount for each in place.reserves.values() for amount in (each.left, each.size))
        yield from _within(f"{at}/reserves", amounts, 0)
    if place.contamination:
        yield from _known(f"{at}/contamination", "contaminant", place.contamination, rules.contaminants)
        yield from _within(f"{at}/contamination", place.contamination.values(), 0)


def _of_places(scenario: Scenario) -> Iterator[Fault]:
    yield from _on_map("places", scenario.places, scenario)
    names = [(f"places/{label[:MAX_NAME]}", place.name) for label, place in scenario.places.items()]
    # Players who cannot see each other's places may have given them names that look alike.
    yield from _of_names(names, strict=scenario.state is None)
    for (at, name), place in zip(names, scenario.places.values(), strict=True):
        if is_label(name.upper()):
            yield Fault(at, f'"{name}" would be mistaken for a hex\'s label.')
        yield from _within(f"{at}/population", [place.population], 0)
    yield from _of_names([(f"regions/{number}", each.name) for number, each in enumerate(scenario.regions)])
    for number, region in enumerate(scenario.regions):
        yield from _on_map(f"regions/{number}", region.hexes, scenario)
        if not region.hexes:
            yield Fault(f"regions/{number}", "A region needs at least one hex.")


def _of_starts(scenario: Scenario) -> Iterator[Fault]:
    for number, start in enumerate(scenario.starts):
        yield from _on_map(f"starts/{number}", start.hexes, scenario)
    for label, count in Counter(start.hex for start in scenario.starts).items():
        if count > 1:
            yield Fault("starts", f"There is more than one start at {label[:MAX_NAME]}.")


def _of_faction(key: str, faction: Faction, scenario: Scenario, rules: Ruleset) -> Iterator[Fault]:
    at, nation = f"factions/{key}", scenario.state.nations.get(key) if scenario.state else None
    if faction.start is not None:
        yield from _known(f"{at}/start", "start", [faction.start], [start.hex for start in scenario.starts])
    if nation is None and (faction.fallen or faction.role == "rebels"):
        yield Fault(at, "Only a game under way can have rebels, or a faction that has fallen.")
    if faction.team and faction.role != "major":
        yield Fault(f"{at}/team", "Only a major faction can be in a team.")
    yield from _known(f"{at}/figures", "custom figure", faction.figures, scenario.custom_figures)
    for name, figure in scenario.custom_figures.items():
        if name in faction.figures:
            yield from _within(f"{at}/figures/{name}", [faction.figures[name]], figure.lowest, figure.highest)
    if faction.point_buy is None or (nation and nation.creation_points is None):
        return
    try:
        purchase = as_order(faction.point_buy)
    except ValidationError as error:
        yield from (Fault(f"{at}/point_buy", describe(fault)) for fault in error.errors())
        return
    if nation is None and faction.role != "major":
        yield Fault(f"{at}/point_buy", "Only a major faction has a point buy.")
    elif nation is None:
        levels = dict.fromkeys(rules.technology, scenario.tech_level or rules.opening.tech_level)
        yield from (Fault(f"{at}/point_buy", fault) for fault in quote(purchase, rules, levels).faults)


def _still_to_do(scenario: Scenario, rules: Ruleset) -> Iterator[Fault]:
    """What a GM may leave for later while editing."""
    if not scenario.majors:
        yield Fault("factions", "The scenario has no faction for a player.", unfinished=True)
    if scenario.victory.kind == "score" and scenario.victory.last_month < scenario.month:
        message = f"The game ends with month {scenario.victory.last_month}, and starts in {scenario.month}."
        yield Fault("victory", message, unfinished=True)
    starts, holders = {start.hex: start for start in scenario.starts}, dict[str, str]()
    for key, faction in scenario.factions_in_order().items():
        at, is_new = f"factions/{key}/start", not (scenario.state and key in scenario.state.nations)
        if faction.start is None:
            if is_new:
                yield Fault(at, f"{faction.name} has no start.", unfinished=True)
            continue
        for label in starts[faction.start].hexes:
            place = scenario.hexes[label]
            if (holder := holders.setdefault(label, place.owner or key)) != key:
                message = f"{faction.name} starts on {label}, which {scenario.factions[holder].name} holds."
                yield Fault(at, message, unfinished=True)
            elif is_new and rules.terrain[place.terrain].water:
                yield Fault(at, f"{faction.name} starts on {label}, which is water.", unfinished=True)


def _of_names(names: Sequence[tuple[str, str]], letters: str = "", *, strict: bool = True) -> Iterator[Fault]:
    """Of things that are looked up together. Each name comes after its place in the document."""
    folded: dict[str, str] = {}
    alike: dict[str, str] = {}
    for at, name in names:
        if faults := list(_validated(at, _NAME, name)):
            yield from faults
        elif name.casefold() in folded:
            yield Fault(at, f'The name "{folded[name.casefold()]}" is taken.')
        elif strict and name != _NAME.validate_python(name):
            yield Fault(at, f'Write it as "{_NAME.validate_python(name)}", with no hidden or extra spaces.')
        elif strict:
            twin = alike.setdefault(skeleton(name), name)
            if fault := name_fault(name, [twin] if twin != name else [], letters):
                yield Fault(at, fault)
        folded[name.casefold()] = name


def _validated(place: str, kind: TypeAdapter[Any], value: object) -> Iterator[Fault]:
    try:
        kind.validate_python(value)
    except ValidationError as error:
        yield from (Fault(place, describe(fault)) for fault in error.errors())


def _known(place: str, what: str, keys: Iterable[str], known: Collection[str]) -> Iterator[Fault]:
    return (Fault(place, unknown(what, key[:MAX_NAME], known).message) for key in keys if key not in known)


def _on_map(place: str, labels: Iterable[str], scenario: Scenario) -> Iterator[Fault]:
    strays = (label for label in labels if label not in scenario.hexes)
    return (Fault(place, f"{label[:MAX_NAME]} is not on the map.") for label in strays)


def _within(place: str, values: Iterable[int], low: int, high: int = MAX_AMOUNT) -> Iterator[Fault]:
    if not all(low <= value <= high for value in values):
        yield Fault(place, f"A number here must be from {low} to {high:,}.")
