"""Searching ruins for a relic, and forcing its guards."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import HexName
from newdawn.core.calendar import Step
from newdawn.core.goods import INDUSTRY, WEALTH
from newdawn.core.lookup import in_order
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.totals import Total, ceil_div
from newdawn.core.wording import counted
from newdawn.military.rules.batches import cargo_of, unavailable
from newdawn.military.rules.headcount import tell_casualties
from newdawn.military.rules.salvage.workshop import pay_or_skip
from newdawn.military.rules.schema import MilitaryRules, RelicRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryView, Relic, Rumour
from newdawn.research.rules.captures import free_name
from newdawn.research.rules.catalogue import Catalogue, catalogue_of
from newdawn.research.rules.flaws import roll_for_flaws
from newdawn.research.rules.metacaps import describe_caps
from newdawn.research.rules.state import MetaCap
from newdawn.research.rules.trials import provenance

_ORIGIN = "relic/"


def is_relic(metacap: MetaCap) -> bool:
    return (metacap.origin or "").startswith(_ORIGIN)


def own_ruins(view: MilitaryView, rules: MilitaryRules) -> list[str]:
    chart = view.nation.chart
    return [at for at in view.nation.territory if at in chart and rules.map.ruins in chart[at].features]


def can_search(batch: Batch, view: MilitaryView, catalogue: Catalogue) -> bool:
    """Returns whether a batch is armed ground troops that take orders, neither carrying nor carried."""
    return (
        batch.units > 0
        and catalogue[batch.design].holds_ground
        and not (batch.carrier or cargo_of(view.nation, batch) or any(unavailable(batch.id, view)))
    )


def searchers(label: str, view: MilitaryView, catalogue: Catalogue) -> list[Batch]:
    batches = in_order(view.nation.forces.batches)
    return [each for each in batches if each.hex == label and can_search(each, view, catalogue)]


def strength(batch: Batch, catalogue: Catalogue) -> int:
    """Returns the price in Industry of a batch's fit units, which is how guards are measured too."""
    return batch.units * catalogue[batch.design].price[INDUSTRY]


def assault_target(troops: int, guards: int, rules: RelicRules) -> Total:
    return Total.of([("Your strength against the guards'", rules.assault * troops // guards)])


class Search(Order):
    """Have your troops search ruins that you hold for a relic. They can arrive there this month."""

    type: Literal["search"] = "search"
    hex: HexName
    """Ruins of yours, in which you will have armed ground troops at the month's end."""

    syntax = "search {hex}"
    example = "search K12"
    step = Step.FIELDWORK
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"hex": [(at, view.hex_name(at)) for at in own_ruins(view, rules) if rules.relics]}

    def subject(self, view: MilitaryView) -> str:
        return f"the search of {self.hex}"

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if rules.relics is None:
            yield error("This game's rules have no relics.")
        elif self.hex not in own_ruins(view, rules):
            yield error(f"You hold no ruins at {view.hex_name(self.hex)}.")
        elif not searchers(self.hex, view, catalogue_of(view, rules)):
            yield error(f"You have no armed ground troops free to search {view.hex_name(self.hex)}.")

    def apply(self, context: MilitaryContext) -> None:
        rules, forces, name = context.rules.relics, context.nation.forces, context.hex_name(self.hex)
        assert rules is not None
        if not pay_or_skip(context, {WEALTH: rules.price}, "Searching ruins", f"The search of {name}"):
            return
        check = context.secret_dice.check(
            f"relic/{self.hex}", f"Search of {name}", Total.of([("Search", rules.search)])
        )
        if not (check.passed or check.failed):
            context.tell("searching", f"Your troops will search {name} for a relic.", self.hex, hex=self.hex)
            return
        relic = context.secrets.relics.get(self.hex)
        if relic is None or not (check.passed or Rumour(self.hex, 0, relic.guards) in forces.rumours):
            forces.searches[self.hex] = forces.searches.get(self.hex, 0) + 1
            context.tell("search_empty", f"The search of {name} found nothing.", self.hex, hex=self.hex)
            return
        located = Rumour(self.hex, 0, relic.guards)
        forces.searches.pop(self.hex, None)
        forces.rumours = [each for each in forces.rumours if each not in (relic.rumour, located)]
        if relic.guards and not _force_guards(context, self.hex, relic.guards, rules):
            forces.rumours.append(located)
        else:
            _recover(context, self.hex, context.secrets.relics.pop(self.hex), rules)


def _force_guards(context: MilitaryContext, label: str, guards: int, rules: RelicRules) -> bool:
    """Returns whether the troops get past the guards, who disable some of them either way."""
    catalogue, name = catalogue_of(context, context.rules), context.hex_name(label)
    party = searchers(label, context, catalogue)
    troops = sum(strength(each, catalogue) for each in party)
    target = assault_target(troops, guards, rules)
    won = context.open_dice.check(f"guards/{label}", f"Assault on the guards at {name}", target).passed
    news = f"The search of {name} met guards of strength {guards}. Your troops, of strength {troops},"
    if won:
        context.tell("guards_beaten", f"{news} overcame them.", label, hex=label)
    else:
        context.warn("guards_held", f"{news} were driven back. The relic is still there.", label, hex=label)
    for batch in party:
        disabled = min(batch.units, ceil_div(batch.units * guards * rules.toll, 100 * max(1, troops)))
        batch.units, batch.disabled = batch.units - disabled, batch.disabled + disabled
        tell_casualties(context, batch, disabled, 0, f"by the guards at {name}")
    return won


def _recover(context: MilitaryContext, label: str, relic: Relic, rules: RelicRules) -> None:
    nation = context.nation
    metacap = MetaCap(
        nation.next_id("M"),
        free_name(relic.name, "relic", nation.research.metacaps),
        relic.type,
        dict(sorted(relic.caps.items())),
        origin=_ORIGIN + context.secrets.tag(label, str(context.month)),
    )
    nation.research.metacaps[metacap.id] = metacap
    nation.forces.systems[metacap.id] = relic.count
    metacap.provenance = provenance("found", context.rules)
    roll_for_flaws(context, metacap, "relic", rules.flaw_rolls)
    # Searching there again would find nothing, unless the GM hides another.
    nation.forces.relics_found[label] = metacap.id
    context.tell(
        "relic_found",
        f"The search of {context.hex_name(label)} found a relic: {relic.count} × {metacap.name}, with "
        f"{describe_caps(metacap.caps, context.rules)}. It must be studied before it is used, and its age "
        f"has brought it {counted(rules.flaw_rolls, 'secret roll')} for hidden flaws.",
        label,
        hex=label,
    )
