"""The odds of an attack, as a page or as a part of one."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.autoplay.war.estimates.attack_odds import Guesses, attack_odds
from newdawn.military.rules.army_orders import force_options
from newdawn.military.rules.combat.wargame import IllegalWarGameError, Odds, SideOdds
from newdawn.military.rules.obedience import enemy_seen
from newdawn.web.play.visit import Visit, seat_view


class Outcome(NamedTuple):
    """One guess's battles, in percent, and each side's average losses, in hundredths of a unit."""

    title: str
    won: int
    undecided: int
    lost: int
    our_losses: int
    their_losses: int


@require_safe
@seat_view
def odds(visit: Visit) -> HttpResponse:
    """Show the odds of each `batch` against `hex`. With no batch, it takes those that are bound there."""
    briefing, place = visit.planned, visit.request.GET.get("hex", "").strip()
    forces = briefing.nation.forces
    called = visit.request.GET.getlist("batch") or [
        key for key, each in forces.batches.items() if place == (each.destination or each.hex)
    ]
    targets = [label for label in sorted(forces.observations) if enemy_seen([label], briefing.nation)]
    context: dict[str, Any] = {"called": called, "place": place, "forces": force_options(briefing)}
    if place and called:
        try:
            attack = attack_odds(briefing, called, place, visit.rules)
        except IllegalWarGameError as fault:
            context |= {"problems": fault.problems, "status": 400}
        else:
            context |= {"attack": attack, "place": attack.hex, "outcomes": _outcomes(attack.odds)}
            context["attackers"] = [forces.batches[key] for key in attack.attackers]
    context["targets"] = list(dict.fromkeys([*targets, *filter(None, [context["place"]])]))
    if visit.wanted:
        return visit.fragment("forces/odds_card", in_dialog=visit.wanted == "dialog", **context)
    return visit.render("forces/odds", tab="forces", **context)


def _outcomes(guesses: Guesses | None) -> list[Outcome]:
    """The likely guess comes first."""
    if guesses is None:
        return []
    return [
        _outcome("As expected", guesses.likely),
        _outcome("Out of date", guesses.weaker),
        _outcome("Half as many again", guesses.stronger),
    ]


def _outcome(title: str, odds: Odds) -> Outcome:
    won, lost = (100 * side.wins // odds.trials for side in (odds.attacker, odds.defender))
    undecided = 100 - won - lost if odds.undecided else 0
    return Outcome(
        title, won, undecided, 100 - won - undecided, _losses(odds.attacker), _losses(odds.defender)
    )


def _losses(side: SideOdds) -> int:
    return sum(each.disabled + each.destroyed for each in side.losses)
