"""Carrying out covert operations. Every roll is sealed, and all are made before any takes effect."""

from collections.abc import Mapping
from typing import NamedTuple

from newdawn.core.checks import Check, Result
from newdawn.core.dice import SEALED
from newdawn.core.totals import Total, scaled
from newdawn.diplomacy.rules.covert.espionage import compile_dossier
from newdawn.diplomacy.rules.covert.orders import AgainstContact, Agitate, CovertOrder, Spy
from newdawn.diplomacy.rules.grievances import note_grievance
from newdawn.diplomacy.rules.schema import CovertStat
from newdawn.diplomacy.rules.state import DiplomacyContext
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import wear
from newdawn.factions.rules.support import add_support_change, policing
from newdawn.military.rules.appearance import plain_name
from newdawn.military.rules.combat.losses import damage_in_words
from newdawn.military.rules.desertion import defect
from newdawn.military.rules.morale import police_by_hex
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.stats import DesignStat


class _Attempt(NamedTuple):
    context: DiplomacyContext
    order: CovertOrder
    victim: Military
    objective: Batch | Structure | None

    @property
    def key(self) -> str:
        return f"covert/{self.order.type}/{self.order.aim(self.context)}"

    @property
    def title(self) -> str:
        contact = f" {self.order.contact}" if isinstance(self.order, AgainstContact) else ""
        return f"operation against {self.victim.nation.name} ({self.order.type}{contact})"

    @property
    def aim(self) -> str:
        """Says what it is for, in words that hold only what its sender has seen."""
        order, victim = self.order, self.victim.nation.name
        if not isinstance(order, AgainstContact):
            return f"{order.type} in {victim}"
        label, contact = order.sighted(self.context)[order.contact]
        what = plain_name(contact, self.context.rules, contact.units)
        return f"{order.type} the {what} of {victim} at {self.context.hex_name(label)}"


def run_operations(contexts: Mapping[str, DiplomacyContext], theatre: Theatre) -> list[tuple[str, str]]:
    """Carries out every operation. Returns the factions whose agents were caught, each with its victim."""
    # A forecast has no victims, so it shows the price and nothing more.
    attempts = [
        _Attempt(context, order, victim, _find_objective(context, order, victim))
        for context in contexts.values()
        if context.nation.agents_out
        for order in context.accepted
        if isinstance(order, CovertOrder) and (victim := theatre.militaries.get(order.victim(context)))
    ]
    subversions: dict[str, list[_Attempt]] = {}
    failed: list[_Attempt] = []
    for attempt, check in [(attempt, _roll(attempt)) for attempt in attempts]:
        if not check.passed:
            failed.append(attempt)
        elif isinstance(attempt.objective, Batch):
            subversions.setdefault(attempt.order.aim(attempt.context), []).append(attempt)
        else:
            _succeed(attempt, check)
    for tag, contenders in sorted(subversions.items()):
        failed += _subvert(theatre, tag, contenders)
    for context in contexts.values():
        context.nation.agents_out = 0
    return sorted(
        {(attempt.context.nation.id, attempt.victim.nation.id) for attempt in failed if _fail(attempt)}
    )


def _find_objective(
    context: DiplomacyContext, order: CovertOrder, victim: Military
) -> Batch | Structure | None:
    if not isinstance(order, AgainstContact):
        return None
    label, _ = order.sighted(context)[order.contact]
    nation = victim.nation
    in_the_open: list[Batch | Structure] = [*nation.economy.structures.values()]
    in_the_open += [batch for batch in victim.serving() if not batch.carrier]
    there = (each for each in in_the_open if each.hex == label)
    return next((each for each in there if context.secrets.tag(nation.id, each.id) == order.contact), None)


def _modifiers(attempt: _Attempt) -> list[tuple[str, int]]:
    """Returns the modifiers that count both in the attempt and in the escape."""
    guard = attempt.victim.context
    local = police_by_hex(attempt.victim).get(attempt.objective.hex, 0) if attempt.objective else 0
    return [
        ("Tradecraft", attempt.context.effects.total(CovertStat.TRADECRAFT).value),
        ("Security", -guard.effects.total(CovertStat.SECURITY).value),
        ("Secret Police", -max(policing(guard), local)),
    ]


def _roll(attempt: _Attempt) -> Check:
    context, order, victim, objective = attempt
    if isinstance(order, AgainstContact) and objective is None:
        return Check(Result.FAILURE)
    rules, covert = context.rules, context.rules.covert
    parts = [
        (order.type.title(), order.operation(rules).target),
        (
            "Domestic Support",
            scaled(rules.support.resting - victim.nation.support, 1, covert.support_per_point),
        ),
        *_modifiers(attempt),
    ]
    if isinstance(objective, Batch):
        crews = objective.heads * victim.catalogue[objective.design][DesignStat.CREW]
        parts += [
            ("Morale", scaled(rules.morale.resting - objective.morale, 1, covert.morale_per_point)),
            ("Experience", -objective.experience),
            ("Numbers", -(crews // covert.crews_per_point)),
        ]
    return context.secret_dice.check(attempt.key, f"The {attempt.title}", Total.of(parts))


def _succeed(attempt: _Attempt, check: Check) -> None:
    context, order, victim, objective = attempt
    context.tell_gm("covert_success", f"the {attempt.title} succeeded.")
    if isinstance(order, Spy):
        compile_dossier(context, victim.context, check.margin)
    elif isinstance(order, Agitate):
        add_support_change(victim.context, "Agitators", context.rules.covert.unrest)
        context.tell("agitated", f"Your agitators have stirred up the people of {victim.nation.name}.")
    elif isinstance(objective, Structure):
        wear(objective, victim.catalogue[objective.design], context.rules.covert.damage)
        victim.context.warn("sabotage", damage_in_words(victim, objective, "by saboteurs"))
        # The state that it is left in would show what damage it had before.
        harm = f"It has lost up to {context.rules.covert.damage}% of its Health, and your agents got away."
        context.tell("sabotaged", f"Your operation to {attempt.aim} succeeded. {harm}")


def _subvert(theatre: Theatre, tag: str, contenders: list[_Attempt]) -> list[_Attempt]:
    """Gives a batch to one of the attempts that succeeded against it. Returns the others."""
    winner = theatre.dice.cup(SEALED, tag).choose("turncoat", "Whom a subverted batch joins", contenders)
    assert isinstance(winner.objective, Batch)
    winner.context.tell_gm("covert_success", f"the {winner.title} succeeded.")
    defect(winner.victim, theatre.militaries[winner.context.nation.id], winner.objective)
    return [attempt for attempt in contenders if attempt is not winner]


def _fail(attempt: _Attempt) -> bool:
    """Reports a failure and rolls for the escape. Returns whether the agents were caught.

    The report reads the same whether the roll failed, the target was gone, or a rival got there first.
    """
    context, victim, covert = attempt.context, attempt.victim, attempt.context.rules.covert
    target = Total.of([("Escape", covert.escape), *_modifiers(attempt)])
    caught = context.secret_dice.check(
        f"{attempt.key}/escape", f"Escape after the {attempt.title}", target
    ).failed
    escape = "" if caught else " Your agents got away unknown."
    context.warn("covert_failed", f"Your operation to {attempt.aim} came to nothing.{escape}")
    if not caught:
        return False
    lose_support_for_agents(context, victim.nation.id)
    context.warn("agents_caught", f"{victim.nation.name} caught your agents, and learnt who sent them.")
    victim.context.warn(
        "agents_unmasked", f"Agents of {context.nation.name} were caught trying to {attempt.order.type}."
    )
    if not isinstance(attempt.order, Spy):
        note_grievance(victim.context, context.nation.id, "plot")
    return True


def lose_support_for_agents(context: DiplomacyContext, victim: str) -> None:
    covert, relation = context.rules.covert, context.nation.relation(victim)
    friendly = relation.alliance or relation.trade
    add_support_change(context, "Agents caught", covert.caught_by_a_friend if friendly else covert.caught)
