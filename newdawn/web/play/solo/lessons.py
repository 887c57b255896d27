"""The steps of a solo game's first year. The plot tells their story, and the player's own plan ticks them."""

from newdawn.core import lookup
from newdawn.engine.scenario.lessons import GIVEN_DESIGN, MONTHS
from newdawn.web.play.guide import Step
from newdawn.web.play.visit import Visit


def lessons(visit: Visit) -> list[Step]:
    """Return the steps, from the month in which the first lesson arrives until the year is over."""
    if not (visit.access.game.lessons and visit.is_open and visit.turn.number <= MONTHS):
        return []
    nation = visit.planned.nation
    research, batches = nation.research, nation.forces.batches.values()
    if (given := lookup.find(research.designs, GIVEN_DESIGN)) is None:
        return []
    stock = {given.name, *(each.name for each in visit.rules.opening.designs)}
    own = {key for key, each in research.designs.items() if each.name not in stock}
    made = {job.design for job in nation.economy.queue} | {batch.design for batch in batches}
    made |= {structure.design for structure in nation.economy.structures.values()}
    flawed = next((each for each in research.metacaps.values() if each.flaws), None)
    guard = next((each for each in batches if each.design == given.id), None)
    tried = {each.kind for each in research.trials}
    return [
        Step(
            "Draw up a design",
            f"Start from the {given.name}, change a part or two, and give it a name.",
            visit.link("drawing_board", **{"from": given.name}),
            bool(own),
        ),
        Step("Build it", "One or two will do.", visit.url("economy") + "#queue", bool(own & made)),
        Step(
            "Test before you trust",
            f"Set the {given.name}'s training to Exercise.",
            visit.url("batch", guard.id) if guard else visit.url("forces"),
            bool(flawed) or any(each.drill == "exercise" for each in batches),
        ),
        Step(
            "Find a flaw, and fix it",
            f"The service record of {flawed.name} offers a fix."
            if flawed
            else "Exercises and battles find them.",
            visit.url("service_record", (flawed or given).id),
            bool(research.fixes) or any(each.fixes for each in research.metacaps.values()),
        ),
        Step(
            "Fight a battle",
            "Pick your troops on the map, and then a hex that scavengers hold.",
            visit.url("map"),
            "battle" in tried,
        ),
    ]
