"""The four covert operations, as orders. A check reads only what the faction has seen."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, StringConstraints

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import WEALTH
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.schema import as_key
from newdawn.diplomacy.rules.rivals import no_such_rival, rival_options
from newdawn.diplomacy.rules.schema import DiplomacyTables, Operation
from newdawn.diplomacy.rules.state import DiplomacyContext, DiplomacyView
from newdawn.military.rules.appearance import counted_name
from newdawn.military.rules.state import Contact

Tag = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{10}$"), BeforeValidator(as_key), terms.NAME]


class CovertOrder(Order):
    step = Step.COVERT
    topic = "covert"

    def operation(self, rules: DiplomacyTables) -> Operation:
        operation: Operation = getattr(rules.covert, self.type)
        return operation

    @abstractmethod
    def victim(self, view: DiplomacyView) -> str: ...

    @abstractmethod
    def aim(self, view: DiplomacyView) -> str:
        """Returns the id or the tag of what it is aimed at."""

    def check(self, view: DiplomacyView, rules: DiplomacyTables) -> Iterator[Objection]:
        price = self.operation(rules).price
        if view.nation.agents_out >= rules.covert.per_month:
            yield error(f"A faction can run at most {rules.covert.per_month} covert operations a month.")
        if price > max(0, view.nation.economy.stocks.get(WEALTH, 0)):
            yield error(f"This costs {price} Wealth, and agents give no credit.")

    def apply(self, context: DiplomacyContext) -> None:
        context.nation.agents_out += 1
        context.ledger.post(WEALTH, -self.operation(context.rules).price, "Covert operations")


class AgainstFaction(CovertOrder):
    faction: terms.Name
    """The faction to work against."""

    @classmethod
    def choices(cls, view: DiplomacyView, rules: DiplomacyTables) -> Choices:
        return {"faction": rival_options(view)}

    def victim(self, view: DiplomacyView) -> str:
        return lookup.get(view.factions, self.faction).id

    def aim(self, view: DiplomacyView) -> str:
        return self.victim(view)

    def subject(self, view: DiplomacyView) -> str | None:
        rival = lookup.find(view.factions, self.faction)
        return f"whether to {self.type} against {rival.name}" if rival else None

    def check(self, view: DiplomacyView, rules: DiplomacyTables) -> Iterator[Objection]:
        yield from no_such_rival(self.faction, view)
        yield from super().check(view, rules)


class AgainstContact(CovertOrder):
    contact: Tag
    """Its tag on your map. It must still be where you last saw it."""

    noun: ClassVar[Literal["batch", "structure"]]

    @classmethod
    def sighted(cls, view: DiplomacyView) -> dict[str, tuple[str, Contact]]:
        """Returns the latest sighting of each possible target, with its hex, by tag."""
        observations = sorted(view.nation.forces.observations.items(), key=lambda each: each[1].month)
        return {
            contact.tag: (label, contact)
            for label, observation in observations
            for contact in observation.contacts
            if (contact.propulsion is None) == (cls.noun == "structure")
            and not view.factions[contact.faction].fallen
        }

    @classmethod
    def choices(cls, view: DiplomacyView, rules: DiplomacyTables) -> Choices:
        def caption(label: str, seen: Contact) -> str:
            what = counted_name(seen, seen.units, rules)
            return f"{view.hex_name(label)}: {what} of {view.factions[seen.faction].name} ({seen.tag})"

        return {"contact": [(tag, caption(*sighting)) for tag, sighting in cls.sighted(view).items()]}

    def victim(self, view: DiplomacyView) -> str:
        return self.sighted(view)[self.contact][1].faction

    def aim(self, view: DiplomacyView) -> str:
        return self.contact

    def subject(self, view: DiplomacyView) -> str:
        return f"the operation against {self.contact}"

    def check(self, view: DiplomacyView, rules: DiplomacyTables) -> Iterator[Objection]:
        if self.contact not in self.sighted(view):
            yield error(f"Your map shows no {self.noun} with the tag {self.contact}.")
        yield from super().check(view, rules)


class Spy(AgainstFaction):
    """Send a spy, who may bring back some of a rival's figures. The better the roll, the more."""

    type: Literal["spy"] = "spy"

    syntax = "spy {faction}"
    example = 'spy "Faction Name"'


class Agitate(AgainstFaction):
    """Stir up a rival's people, to lower its Domestic Support."""

    type: Literal["agitate"] = "agitate"

    syntax = "agitate {faction}"
    example = 'agitate "Faction Name"'


class Subvert(AgainstContact):
    """Try to win over a batch that you have sighted. Large, seasoned and contented ones resist."""

    type: Literal["subvert"] = "subvert"

    syntax = "subvert {contact}"
    example = 'subvert "3fa85c0e19"'
    noun = "batch"


class Sabotage(AgainstContact):
    """Try to damage a structure that you have sighted."""

    type: Literal["sabotage"] = "sabotage"

    syntax = "sabotage {contact}"
    example = 'sabotage "3fa85c0e19"'
    noun = "structure"
