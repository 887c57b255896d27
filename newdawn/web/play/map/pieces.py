"""The forces and structures that a faction knows of, and the moves that it saw last month."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.appearance import group_name, grouped
from newdawn.military.rules.state import Contact, Forces
from newdawn.web.ui.machines import Machine, machine_of
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.pieces import Force, commonest, forces_of, structures_of


def add_known_pieces(chart: Chart, briefing: Briefing, rules: Ruleset, idle: Collection[str]) -> None:
    """Put the faction's own forces and structures on the chart, and those of others as it last saw them."""
    nation = briefing.nation
    forces: dict[str, list[Force]] = defaultdict(list)
    built: dict[str, dict[str, list[Machine]]] = defaultdict(dict)
    for label, force in forces_of(nation, rules):
        forces[label].append(force._replace(idle=any(key in idle for key in force.batches)))
    for label, machines in structures_of(nation, rules).items():
        built[label][nation.id] = machines
    for label, observation in nation.forces.observations.items():
        mobile: dict[str, list[Contact]] = defaultdict(list)
        for contact in observation.contacts:
            if contact.propulsion:
                mobile[contact.faction].append(contact)
            else:
                built[label].setdefault(contact.faction, []).append(machine_of(contact, rules))
        forces[label] += [_sighted(mobile[key], briefing, rules) for key in sorted(mobile)]
    for label in sorted(forces.keys() | built.keys()):
        chart.add_pieces(label, forces[label], built[label])


def _sighted(contacts: list[Contact], briefing: Briefing, rules: Ruleset) -> Force:
    faction, groups = contacts[0].faction, grouped(contacts)
    [machine] = commonest(((machine_of(each.first, rules), each.units) for each in groups), 1)
    listed = ", ".join(group_name(each, rules) for each in groups)
    return Force(
        faction,
        "enemy" if faction in briefing.nation.enemies else "other",
        sum(each.units for each in groups),
        machine,
        f"{briefing.factions[faction].name}: {listed}",
        stacked=len(contacts) > 1,
    )


def known_moves(before: Forces, briefing: Briefing) -> Iterator[tuple[str, str, str]]:
    """Yields a faction, a start and an end for each move since last month's briefing.

    A rival's move is known only if its batch was in sight both then and now.
    """
    nation = briefing.nation
    for key, batch in nation.forces.batches.items():
        if (was := before.batches.get(key)) and was.hex != batch.hex:
            yield nation.id, was.hex, batch.hex
    then = _in_sight(before, briefing.month - 1)
    for (faction, tag), label in _in_sight(nation.forces, briefing.month).items():
        if then.get((faction, tag), label) != label:
            yield faction, then[faction, tag], label


def _in_sight(forces: Forces, month: int) -> Mapping[tuple[str, str], str]:
    return {
        (contact.faction, contact.tag): label
        for label, observation in forces.observations.items()
        if observation.month == month
        for contact in observation.contacts
    }
