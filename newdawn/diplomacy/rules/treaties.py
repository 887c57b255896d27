"""War, peace, alliances and trade treaties. Both sides keep the same record of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeVar

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, warning
from newdawn.core.terms import ShortMarkdown
from newdawn.diplomacy.rules.grievances import note_grievance
from newdawn.diplomacy.rules.rivals import no_such_rival, rival_options
from newdawn.factions.rules.context import FactionContext, FactionView
from newdawn.factions.rules.schema import FactionRules
from newdawn.factions.rules.state import BaseNation, Offer, Relation, Terms, Treaty
from newdawn.factions.rules.support import add_support_change

_TREATY_NAMES = {"peace": "peace", "alliance": "an alliance", "trade": "a trade treaty"}


def _is_treachery(relation: Relation, month: int) -> bool:
    return relation.trade or month < relation.truce_until


class RivalOrder(Order):
    faction: terms.Name
    """The other faction."""

    step = Step.DIPLOMACY
    topic = "diplomacy"

    @classmethod
    def choices(cls, view: FactionView, rules: FactionRules) -> Choices:
        return {"faction": rival_options(view), "treaty": [(key, key.title()) for key in _TREATY_NAMES]}

    def check(self, view: FactionView, rules: FactionRules) -> Iterator[Objection]:
        strangers = list(no_such_rival(self.faction, view))
        yield from strangers or self.check_relation(view.nation.relation(self.rival(view)), view)

    def check_relation(self, relation: Relation, view: FactionView) -> Iterator[Objection]:
        yield from ()

    def rival(self, view: FactionView) -> str:
        return lookup.get(view.factions, self.faction).id


ActT = TypeVar("ActT", bound=RivalOrder)


class DeclareWar(RivalOrder):
    """Go to war, from this month. Breaking a truce or a trade treaty costs Domestic Support."""

    type: Literal["war"] = "war"

    syntax = "war {faction}"
    example = 'war "Faction Name"'

    def check_relation(self, relation: Relation, view: FactionView) -> Iterator[Objection]:
        if relation.war:
            yield error("You are already at war.")
        elif relation.alliance:
            yield error("You are allies. Renounce the alliance first, which takes a month.")
        elif _is_treachery(relation, view.month):
            yield warning("This breaks your word, which costs Domestic Support.")


def _answer(called: str, treaty: Treaty, view: FactionView) -> str | None:
    """Returns the subject of an order that answers an offer, if there is such an offer."""
    rival = lookup.find(view.factions, called)
    if rival and offered_by(view.nation, rival.id, treaty):
        return f"the answer to the offer of {_TREATY_NAMES[treaty]} from {rival.name}"
    return None


# Named here because, from Python 3.14, a field called `terms` hides that module from its class's annotations.
TreatyWord = Annotated[Treaty, *terms.WORD]


class Propose(RivalOrder):
    """Offer a treaty, or accept one that was offered. It is signed once both sides have proposed it
    on the same terms.
    """

    type: Literal["propose"] = "propose"
    treaty: TreatyWord
    """Peace, an alliance (shared sight, supply and passage) or a trade treaty."""
    terms: ShortMarkdown = None
    """What the two sides promise. Only they and the GM can read it, and no rule enforces it. If you are
    answering an offer, leave this out to accept its terms, or give others to make a counter-offer."""

    syntax = "propose {faction} {treaty} [terms {terms}]"
    example = 'propose "Faction Name" trade'

    def subject(self, view: FactionView) -> str | None:
        return _answer(self.faction, self.treaty, view)

    def acceptance(self, view: FactionView) -> str:
        """A sentence that says which offer this accepts. It is empty if this is a new offer."""
        rival = lookup.find(view.factions, self.faction)
        if not (rival and (offer := offered_by(view.nation, rival.id, self.treaty))):
            return ""
        what = f"the offer of {_TREATY_NAMES[self.treaty]} from {rival.name}"
        if self.terms_meant(view) != offer.terms:
            return f"This is a counter-offer: its terms are not those of {what}."
        return f"This accepts {what}{', with its written terms' * bool(offer.terms)}."

    def terms_meant(self, view: FactionView) -> str:
        offer = offered_by(view.nation, self.rival(view), self.treaty)
        return self.terms or (offer.terms if offer else "")

    def check_relation(self, relation: Relation, view: FactionView) -> Iterator[Objection]:
        if relation.holds(self.treaty):
            yield error(f"You already have {_TREATY_NAMES[self.treaty]}.")
        elif relation.war and self.treaty != "peace":
            yield error("You must make peace first.")
        elif view.factions[self.rival(view)].role == "scavengers":
            yield error("Scavengers make no treaties.")
        elif self.terms is None and self.terms_meant(view):
            yield warning("The offer has written terms, which this accepts. Read them first.")


class Decline(RivalOrder):
    """Turn down the offer of a treaty. It is free, and the other side is told."""

    type: Literal["decline"] = "decline"
    treaty: TreatyWord
    """The treaty that was offered."""

    syntax = "decline {faction} {treaty}"
    example = 'decline "Faction Name" trade'

    def subject(self, view: FactionView) -> str | None:
        return _answer(self.faction, self.treaty, view)

    def check_relation(self, relation: Relation, view: FactionView) -> Iterator[Objection]:
        rival = view.factions[self.rival(view)]
        if not offered_by(view.nation, rival.id, self.treaty):
            yield error(f"You have no offer of {_TREATY_NAMES[self.treaty]} from {rival.name}.")


class Renounce(RivalOrder):
    """End a trade treaty now, or an alliance after this month. Guests are then sent home."""

    type: Literal["renounce"] = "renounce"
    treaty: Annotated[Literal["alliance", "trade"], *terms.WORD]
    """The treaty to end."""

    syntax = "renounce {faction} {treaty}"
    example = 'renounce "Faction Name" alliance'

    @classmethod
    def choices(cls, view: FactionView, rules: FactionRules) -> Choices:
        return {"faction": rival_options(view), "treaty": [("alliance", "Alliance"), ("trade", "Trade")]}

    def check_relation(self, relation: Relation, view: FactionView) -> Iterator[Objection]:
        if not relation.holds(self.treaty):
            yield error(f"You do not have {_TREATY_NAMES[self.treaty]}.")


class _Pair:
    """Two factions' records of each other. A forecast has only the first faction's."""

    def __init__(self, contexts: Mapping[str, FactionContext], context: FactionContext, other: str) -> None:
        self.context, self.other = context, other
        self.parties = frozenset({context.nation.id, other})
        self.sides = [
            (context, other),
            *([(contexts[other], context.nation.id)] if other in contexts else []),
        ]

    def change(self, kind: str, news: str, **changes: bool | int) -> None:
        for context, other in self.sides:
            if context.nation.revise(other, **changes):
                context.tell(kind, news.format(context.factions[other].name))

    def drop_offers(self, *treaties: Treaty) -> None:
        for context, other in self.sides:
            context.nation.offers = [
                offer
                for offer in context.nation.offers
                if other not in (offer.by, offer.to) or offer.treaty not in treaties
            ]


def conduct_diplomacy(contexts: Mapping[str, FactionContext]) -> None:
    """Settles every faction's orders about war and treaties.

    Each kind is settled for all before the next, so war outranks a treaty of the same month.
    """

    def acts(kind: type[ActT]) -> list[tuple[_Pair, ActT]]:
        return [
            (_Pair(contexts, context, each.rival(context)), each)
            for context in contexts.values()
            for each in context.orders(kind)
        ]

    _go_to_war([pair for pair, _ in acts(DeclareWar)], contexts)
    for pair, renunciation in acts(Renounce):
        if renunciation.treaty == "trade":
            pair.change("treaty_ended", "The trade treaty with {} has ended.", trade=False)
        else:
            pair.change("treaty_ended", "The alliance with {} ends after this month.", parting=True)
    for pair, refusal in acts(Decline):
        _decline(pair, refusal.treaty)
    _settle_proposals(acts(Propose))


def _settle_proposals(proposals: list[tuple[_Pair, Propose]]) -> None:
    """Signs each treaty on whose terms the two sides agree, and leaves the other proposals as offers.

    An acceptance is of the offer as it stood when the month began, since that is the one that was read.
    """
    made = [(pair, order.treaty, order.terms_meant(pair.context)) for pair, order in proposals]
    agreed: dict[tuple[frozenset[str], Treaty], set[str]] = defaultdict(set)

    def note_agreements() -> None:
        for pair, treaty, text in made:
            if (offer := offered_by(pair.context.nation, pair.other, treaty)) and offer.terms == text:
                agreed[pair.parties, treaty].add(text)

    note_agreements()
    crossed = {parties for parties, texts in agreed.items() if len(texts) > 1}
    for pair, treaty, text in made:
        if (pair.parties, treaty) not in crossed:
            _offer(pair, treaty, text)
    note_agreements()
    for pair, treaty, _ in made:
        if (pair.parties, treaty) in crossed:
            rival = pair.context.factions[pair.other].name
            news = f"You and {rival} each accepted the other's terms for {_TREATY_NAMES[treaty]}."
            pair.context.warn("terms_crossed", f"{news} They differ, so nothing was signed.")
        elif texts := agreed[pair.parties, treaty]:
            _sign(pair, treaty, *texts)


def _go_to_war(pairs: list[_Pair], contexts: Mapping[str, FactionContext]) -> None:
    for pair in pairs:
        attacker, rules = pair.context.nation, pair.context.rules.diplomacy
        if treacherous := _is_treachery(attacker.relation(pair.other), pair.context.month):
            add_support_change(pair.context, "Broken word", rules.broken_word)
        for key, context in contexts.items():
            if key == pair.other:
                note_grievance(context, attacker.id, "treachery" if treacherous else "attack")
            elif "war" in rules.public and context.nation.relation(pair.other).alliance:
                note_grievance(context, attacker.id, "attack_on_ally")
    for pair in pairs:
        pair.change("war", "You are at war with {}.", war=True, trade=False, truce_until=0)
        pair.drop_offers("alliance", "trade")


def offered_by(nation: BaseNation, rival: str, treaty: Treaty) -> Offer | None:
    return next((offer for offer in nation.offers if offer.by == rival and offer.treaty == treaty), None)


def _decline(pair: _Pair, treaty: Treaty) -> None:
    """Removes an offer. This comes before the month's proposals, so one that is made again stands."""
    nation, name = pair.context.nation, _TREATY_NAMES[treaty]
    if not offered_by(nation, pair.other, treaty):
        return
    declined = (pair.other, nation.id, treaty)
    news = (f"You declined the offer of {name} from {{}}.", f"{{}} declined your offer of {name}.")
    for (context, other), text in zip(pair.sides, news, strict=False):
        offers = context.nation.offers
        context.nation.offers = [each for each in offers if (each.by, each.to, each.treaty) != declined]
        context.tell("treaty_declined", text.format(context.factions[other].name))


def _offer(pair: _Pair, treaty: Treaty, text: str) -> None:
    nation = pair.context.nation
    if nation.relation(pair.other).war and treaty != "peace":
        return
    until = pair.context.month + pair.context.rules.diplomacy.offer_months
    offer = Offer(nation.id, pair.other, treaty, until, text)
    for context, _ in pair.sides:
        others = [
            each
            for each in context.nation.offers
            if (each.by, each.to, each.treaty) != (offer.by, offer.to, treaty)
        ]
        context.nation.offers = sorted([*others, offer])


def _sign(pair: _Pair, treaty: Treaty, text: str) -> None:
    truce = pair.context.month + pair.context.rules.diplomacy.truce_months
    changes: dict[str, bool | int] = (
        {"war": False, "truce_until": truce} if treaty == "peace" else {treaty: True}
    )
    pair.change("treaty", f"You have signed {_TREATY_NAMES[treaty]} with {{}}.", **changes)
    pair.drop_offers(treaty)
    for context, other in pair.sides if text else ():
        nation = context.nation
        nation.treaty_terms = sorted({*nation.treaty_terms, Terms(other, treaty, text, context.month)})


def let_treaties_lapse(context: FactionContext) -> None:
    nation = context.nation
    for offer in (each for each in nation.offers if each.until <= context.month):
        treaty = _TREATY_NAMES[offer.treaty]
        if offer.by == nation.id:
            context.tell(
                "offer_lapsed", f"Your offer of {treaty} to {context.factions[offer.to].name} has lapsed."
            )
        else:
            context.tell(
                "offer_lapsed", f"The offer of {treaty} from {context.factions[offer.by].name} has lapsed."
            )
    nation.offers = [offer for offer in nation.offers if offer.until > context.month]
    for other in [other for other, relation in nation.relations.items() if relation.parting]:
        nation.revise(other, alliance=False, parting=False)
