"""The panel beside the map: the selected forces with their orders, and all that is known of one hex."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from django.utils.http import urlencode

from newdawn.core.lookup import in_order
from newdawn.military.rules.batch_names import armies_of
from newdawn.military.rules.duties.sea_lanes import WHY_CLOSED
from newdawn.military.rules.movement.routes import MAX_WAYPOINTS, Move
from newdawn.military.rules.obedience import enemy_seen
from newdawn.military.rules.schema import Stance
from newdawn.military.rules.state import Batch
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.armies.several import free_army_name
from newdawn.web.play.map.march import march_to, within_a_month
from newdawn.web.play.map.selection import (
    Selection,
    Stack,
    asked_selection,
    label_of,
    next_idle,
    ready_batches,
)
from newdawn.web.play.ruins import known_ruins
from newdawn.web.play.visit import Visit
from newdawn.web.ui.battle import stories_in
from newdawn.web.ui.maps.drawing import ground_name
from newdawn.web.ui.maps.geometry import HEX, at, line, outline, stamped
from newdawn.web.ui.order_reference import ENTRIES, Entry


def panel(visit: Visit, idle: Sequence[Stack]) -> dict[str, Any]:
    """Return the context of `map/survey.html`."""
    ready = ready_batches(visit)
    selection = asked_selection(visit, ready, idle)
    batches = [ready[key] for key in selection.batches]
    picked = label_of(selection.hex, visit) if selection.hex else None
    unpicked = (
        selection.via[-1] if selection.via else batches[0].hex if batches else visit.planned.nation.capital
    )
    label = picked if selection.hex else unpicked
    selection = replace(selection, hex=picked or "")
    following = next_idle(idle, selection)
    return {
        "selection": selection,
        "label": label,
        # A refused or a saved order comes back here, whatever was typed to get here.
        "back": selection.link(visit),
        "unselected": Selection(hex=label or "").link(visit),
        "idle": len(idle),
        "next_idle": following and following.selection.link(visit),
        "armies": [
            (name, Selection(keys).link(visit), set(keys) == set(selection.batches))
            for name, army in armies_of(visit.planned.nation).items()
            if (keys := tuple(each.id for each in army if each.id in ready))
        ],
        "stories": [] if batches else stories_in(visit.briefing, visit.rules),
        **(_selected(visit, selection, batches) if batches else {}),
        **(_survey(visit, label, selection, ready) if label else {}),
    }


def _selected(visit: Visit, selection: Selection, batches: Sequence[Batch]) -> dict[str, Any]:
    nation, stances = visit.planned.nation, {each.stance for each in batches}
    stands = {each.hex for each in batches}
    reach = within_a_month(batches, visit.plan) | stands if len(stands) == 1 else set()
    armies = {each.army for each in batches}
    context = {
        "roster": [(each, selection.without([each.id]).link(visit)) for each in batches],
        "army": armies.pop() if len(armies) == 1 else None,
        "units": sum(each.units for each in batches),
        "stances": [(each, stances == {each}) for each in get_args(Stance)],
        "new_army": free_army_name(visit),
        "reach": (stamped(HEX, sorted(reach)), outline(reach, reach, 5)),
        "waypoints": [(label, at(label)) for label in selection.via],
        "fewer_waypoints": replace(selection, via=selection.via[:-1]).link(visit),
    }
    stops = [*selection.via, *filter(None, [selection.hex])]
    if not stops or (stands == set(stops) and not selection.via):
        return context
    march = march_to(stops[-1], stops[:-1], batches, visit.plan)
    can_go_on = selection.hex and march.ways and len(selection.via) < MAX_WAYPOINTS
    return context | {
        "march": march,
        "arrows": [line(way) for way in march.ways],
        "attacks": enemy_seen([march.goal], nation),
        "odds": f"{visit.url('odds')}?{urlencode({'hex': march.goal, 'batch': march.going}, doseq=True)}",
        "go_on": can_go_on and replace(selection, via=tuple(stops), hex="").link(visit),
        "arrived": Selection(hex=march.goal).link(visit),
    }


def _survey(visit: Visit, label: str, selection: Selection, ready: Mapping[str, Batch]) -> dict[str, Any]:
    nation, report = visit.planned.nation, visit.briefing.report
    seen, every = nation.chart.get(label), in_order(nation.forces.batches)
    here = [each for each in every if each.hex == label]
    selectable = [each.id for each in here if each.id in ready]
    all_in = set(selectable) <= set(selection.batches)
    return {
        "place": at(label),
        "seen": seen,
        "ground": ground_name(seen, visit.rules) if seen else None,
        "supplied": in_supply(label, nation, visit.rules),
        "structures": [each for each in in_order(nation.economy.structures) if each.hex == label],
        "here": [
            (each, each.id in ready and replace(selection, hex=label).adding([each.id]).link(visit))
            for each in here
            if each.id not in selection.batches
        ],
        "select_all": not all_in and replace(selection, hex=label).adding(selectable).link(visit),
        "on_duty": [each for each in every if each.duty and each.duty.hex == label],
        "why_closed": WHY_CLOSED,
        "observation": nation.forces.observations.get(label),
        "ruins": known_ruins([label], visit.planned, visit.rules),
        "rumours": [
            each.in_words(visit.planned.hex_name(label))
            for each in nation.forces.rumours
            if each.hex == label
        ],
        "rally_points": [each for each in nation.forces.rally_points if each.hex == label],
        "fought": report and any(battle.hex == label for battle in report.battles),
        "entries": [entry for entry in ENTRIES.values() if _can_name(visit, entry, label)],
    }


def _can_name(visit: Visit, entry: Entry, label: str) -> bool:
    """Whether the order would offer this hex or, offering none, needs one. A move has its own card."""
    if not visit.is_open or entry.kind is Move or "hex" not in entry.fields:
        return False
    offered = visit.plan.choices(entry.kind).get("hex")
    return entry.kind.model_fields["hex"].is_required() if offered is None else label in dict(offered)
