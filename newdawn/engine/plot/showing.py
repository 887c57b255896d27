"""What a faction holds of the dilemmas and objectives that it has been sent."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from newdawn.engine.plot.conditions import Facts
from newdawn.engine.plot.items import ACHIEVED, Dilemma, Item, Objective, items_of
from newdawn.engine.plot_state import Firing, HeldObjective, OpenDilemma, Option, Plot
from newdawn.engine.world import Nation


def update_nations(facts: Facts, items: Mapping[str, Item], only: Collection[str] | None = None) -> None:
    """Writes each nation's open dilemmas and its objectives afresh, from the items that have fired for it."""
    fired = facts.world.secrets.plot.fired
    for nation in facts.world.nations.values():
        if only is not None and nation.id not in only:
            continue
        before, nation.dilemmas, nation.objectives = nation.objectives, {}, {}
        is_standing = not facts.world.factions[nation.id].fallen
        for key, item in items.items():
            firing = fired.get(key, {}).get(nation.id)
            if firing is None or (handle := firing.handle) is None:
                continue
            if item.dilemma and firing.answer is None and is_standing:
                nation.dilemmas[handle] = _offered(handle, item, item.dilemma, firing)
            elif item.objective:
                held = _held(handle, item, item.objective, firing, nation, facts)
                # One that is over stays as it then stood.
                was = before.get(handle, held)
                nation.objectives[handle] = (
                    held if was.state == "open" else replace(held, progress=was.progress)
                )


def texts_sent(plot: Plot, faction: str) -> Iterator[str]:
    """Yields the texts that have reached a faction."""
    for key, item in items_of(plot).items():
        if firing := plot.fired.get(key, {}).get(faction):
            yield item.text
            for choice in item.dilemma.choices if item.dilemma else ():
                yield from (choice.text, choice.outcome) if choice.name == firing.answer else (choice.text,)
            if item.objective and firing.answer == ACHIEVED:
                yield item.objective.outcome


def _offered(handle: str, item: Item, dilemma: Dilemma, firing: Firing) -> OpenDilemma:
    options = tuple(Option(each.name, each.text) for each in dilemma.choices)
    deadline = firing.month + dilemma.months
    return OpenDilemma(handle, item.title, item.text, options, dilemma.default_choice.name, deadline)


def _held(
    handle: str, item: Item, objective: Objective, firing: Firing, owner: Nation, facts: Facts
) -> HeldObjective:
    return HeldObjective(
        handle,
        item.title,
        item.text,
        objective.match,
        tuple(each.progress(facts, owner) for each in objective.conditions),
        firing.month + objective.months if objective.months else None,
        "open" if firing.answer is None else "achieved" if firing.answer == "achieved" else "failed",
    )
