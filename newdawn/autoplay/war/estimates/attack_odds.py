"""The odds of an attack on a hex, against what has been sighted there. They come from a briefing alone."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from newdawn.atlas.places import PlaceIndex
from newdawn.atlas.state import Hex
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.autoplay.war.intelligence import Intelligence
from newdawn.core.lookup import in_order
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted, series
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.appearance import plain_name
from newdawn.military.rules.batch_names import batches_called, no_such_force, title_of
from newdawn.military.rules.combat.wargame import (
    MAX_WORK,
    Contingent,
    Entrant,
    IllegalWarGameError,
    Odds,
    fight_out,
)
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.schema import LAYERS
from newdawn.military.rules.state import Batch, Contact
from newdawn.military.rules.terrain import entry_cost

TRIALS = 100
STRONGER = 150
"""The defenders' numbers in the worst case, in percent of those that were seen."""


class Guesses(Struct, frozen=True):
    """The battle fought against three guesses at the defenders. Your batches are the attacker."""

    weaker: Odds
    """They have the oldest design of their kind that you know, and no experience."""
    likely: Odds
    """They have the designs that your own and your salvage suggest for this month."""
    stronger: Odds
    """They are as likely, but half as many again."""


class AttackOdds(Struct, frozen=True):
    hex: str
    seen: int | None
    """The month in which the hex was last seen, if it ever was."""
    attackers: list[str]
    """The ids of the batches that would fight."""
    defenders: list[Contact]
    """The armed forces that were sighted there, but for yours and your allies'."""
    odds: Guesses | None
    """It is null if either side has nobody."""
    caveats: list[str]
    """What the odds leave out, in sentences."""


def attack_odds(briefing: Briefing, called: Sequence[str], place: str, rules: Ruleset) -> AttackOdds:
    """Fights the named batches and armies against the latest sighting at a hex, as the war game would."""
    label, nation = PlaceIndex(briefing.places).find(place), briefing.nation
    problems = [no_such_force(each, nation).message for each in called if not batches_called(each, briefing)]
    problems += [] if called else ["Name at least one batch or army."]
    if label is None or label not in briefing.extent:
        raise IllegalWarGameError([*problems, f'Your map has no place called "{place}".'])
    if problems:
        raise IllegalWarGameError(problems)
    now = Situation(briefing, rules, Temperament())
    picked = {each.id: each for name in called for each in batches_called(name, briefing)}
    batches = in_order(picked)
    absent = {each.id: why for each in batches if (why := _why_absent(each, label, batches, now))}
    attackers = [each for each in batches if each.id not in absent]
    sighting, ground = nation.forces.observations.get(label), nation.chart.get(label)
    contacts = sighting.contacts if sighting else ()
    armed = [each for each in contacts if each.armed and each.faction not in nation.friends]
    defenders = [each for each in armed if each.faction in nation.enemies] or armed
    seen = sighting.month if sighting else ground.month if ground else None
    return AttackOdds(
        label,
        seen,
        [each.id for each in attackers],
        defenders,
        _fight(attackers, defenders, ground, now) if attackers and defenders and ground else None,
        [*(f"{key} is left out: {why}." for key, why in absent.items()), *_caveats(seen, defenders, now)],
    )


def _why_absent(batch: Batch, label: str, others: list[Batch], now: Situation) -> str | None:
    navigator = navigator_for(batch, now, now.rules)
    ground = navigator.known(label)
    reasons = {
        "it is Broken": batch.broken,
        "none of its units is fit to fight": not batch.units,
        f"it is aboard {batch.carrier}": any(each.id == batch.carrier for each in others),
        "it cannot enter that ground": ground and entry_cost(ground, navigator.mobility, now.rules) is None,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _fight(attackers: list[Batch], defenders: list[Contact], ground: Hex, now: Situation) -> Guesses:
    intelligence, ours = Intelligence(now), [_entrant(each, now) for each in attackers]

    def against(*, plainest: bool = False, numbers: int = 100) -> Odds:
        theirs = []
        for contact in defenders:
            troop = intelligence.plainest(contact) if plainest else intelligence.guess(contact)
            name = plain_name(contact, now.rules, contact.units)
            contingent = Contingent.model_construct(
                design=name,
                units=ceil_div(contact.units * numbers, 100),
                experience=troop.experience,
                layer=LAYERS[troop.layer],
                retreat_at=None if contact.propulsion else 100,
            )
            theirs.append(Entrant("defender", contingent, name, troop.specs))
        return fight_out([*ours, *theirs], ground, TRIALS, now.rules, MAX_WORK // 3)

    return Guesses(against(plainest=True), against(), against(numbers=STRONGER))


def _entrant(batch: Batch, now: Situation) -> Entrant:
    """A real batch is not held to the limits of a war game that somebody types."""
    contingent = Contingent.model_construct(
        design=batch.design,
        units=batch.units,
        experience=batch.experience,
        morale=batch.morale,
        stance=batch.stance,
        retreat_at=batch.retreat_at,
        layer=batch.layer,
    )
    return Entrant("attacker", contingent, title_of(batch, now.nation), now.catalogue[batch.design])


def _caveats(seen: int | None, defenders: list[Contact], now: Situation) -> Iterator[str]:
    if seen is None:
        yield "You have never seen this hex, so anything may be there."
        return
    if age := now.month - seen:
        yield f"The sighting is {counted(age, 'month')} old, and forces may have come or gone."
    yield "Small or hidden forces may not have been spotted, and more may arrive before you do."
    if neutral := sorted(
        {now.factions[each.faction].name for each in defenders if each.faction not in now.enemies}
    ):
        yield f"You are not at war with {series(neutral)}, so there would be no battle until you were."
    if defenders:
        yield (
            "A sighting shows size and propulsion, so their weapons, armour and morale are guesses. "
            "Commanders, spent ammunition and hidden flaws, yours too, are left out."
        )
