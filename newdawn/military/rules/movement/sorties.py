"""What a player should know before sending a batch off: that a sortie repeats, and what it can hit."""

from collections.abc import Collection, Iterator

from newdawn.core.orders import Objection, warning
from newdawn.military.rules.combat.fighter import reaches
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.schema import LAYERS, Layer, MilitaryRules
from newdawn.military.rules.state import Batch, Contact, MilitaryView
from newdawn.military.rules.terrain import SURFACE, mobility_of, open_layers
from newdawn.research.rules.catalogue import catalogue_of
from newdawn.research.rules.specs import Specs


def layer_of(batch: Batch, specs: Specs, rules: MilitaryRules) -> Layer:
    """The layer that it fights at, where the water is deep enough."""
    layers = open_layers(specs, rules)
    return batch.layer if batch.layer is not None and batch.layer in layers else layers[0]


def layers_hit(specs: Specs, layer: Layer) -> list[Layer]:
    """The layers that its weapons reach from this one, as its owner believes."""
    here = LAYERS.index(layer)
    return [
        target
        for depth, target in enumerate(LAYERS)
        if any(reaches(weapon, here, depth) for weapon in specs.weapons)
    ]


def cautions(batch: Batch, goal: str, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
    """Warnings for a batch that is sent to this hex. They use only what its faction has seen."""
    catalogue = catalogue_of(view, rules)
    specs = catalogue[batch.design]
    flies_back = mobility_of(specs, rules).runway and goal not in runways(view.nation, catalogue)
    if batch.drill != "none":
        yield warning(f"{batch.id} is training, and will pay for training that it cannot do on the march.")
    if flies_back:
        yield warning(
            f"{view.hex_name(goal)} has no runway of yours, "
            f"so {batch.id} will fly there and back every month "
            "until you halt it or send it elsewhere."
        )
    if not specs.weapons:
        return
    observation, enemies = view.nation.forces.observations.get(goal), view.nation.enemies
    if not (flies_back or (observation and enemies)):
        return
    seen = [each for each in observation.contacts if each.faction in enemies] if observation else []
    # An unarmed structure takes no part in a battle.
    targets = [each for each in seen if each.propulsion or each.armed]
    if "flight" in specs.tags and len(targets) < len(seen):
        how = (
            "To damage them, order it to bombard the hex."
            if rules.bombardment.rounds
            else "Weapons fire only at batches and at armed structures, and only ground forces take a hex."
        )
        yield warning(f"{batch.id} cannot hit the unarmed structures at {view.hex_name(goal)}. {how}")
    if targets:
        layers = {layer for each in targets for layer in _layers_of(each, rules)}
        yield from _out_of_reach(batch, specs, layers, f"the enemies seen at {view.hex_name(goal)}", rules)
    elif flies_back and not seen:
        yield from _out_of_reach(
            batch, specs, ["surface"], f"anything on the ground at {view.hex_name(goal)}", rules
        )


def _layers_of(contact: Contact, rules: MilitaryRules) -> Collection[Layer]:
    """A sighting does not show the layer, so these are all that its propulsion allows."""
    return rules.mobility[contact.propulsion].layers if contact.propulsion else ("surface",)


def _out_of_reach(
    batch: Batch, specs: Specs, targets: Collection[Layer], what: str, rules: MilitaryRules
) -> Iterator[Objection]:
    layer = layer_of(batch, specs, rules)
    able = [each for each in open_layers(specs, rules) if set(layers_hit(specs, each)).intersection(targets)]
    if not able:
        yield warning(f"{batch.id} has no weapon that can hit {what}.")
    elif layer not in able and LAYERS.index(layer) < SURFACE:
        yield warning(
            f"From the {layer} layer {batch.id} cannot hit {what}. "
            f"Its stance can put it at the {able[0]} layer, from which it can."
        )
    elif batch.stance == "evade":
        yield warning(f"{batch.id} is set to evade, so it will not fire at {what}.")
