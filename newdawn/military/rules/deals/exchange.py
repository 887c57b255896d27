"""The month's deliveries. Each deal is carried out whole, or not at all."""

import dataclasses
from collections.abc import Mapping
from typing import NamedTuple

from newdawn.core.dice import SEALED
from newdawn.core.goods import Ledger, summed
from newdawn.core.lookup import in_order
from newdawn.economy.rules.state import Economy
from newdawn.military.rules.conquest import civilians_by_hex
from newdawn.military.rules.deals import offers, wares
from newdawn.military.rules.deals.orders import Accept
from newdawn.military.rules.deals.state import Consignment, Deal
from newdawn.military.rules.state import Forces, MilitaryNation
from newdawn.military.rules.theatre import Command, Theatre
from newdawn.research.rules.state import Research

_LOTS = 2**30


class _Side(NamedTuple):
    command: Command
    deal: Deal


def settle_deals(theatre: Theatre) -> None:
    desks = {key: command.desk for key, command in theatre.commands.items()}
    if not any(desk.nation.deals for desk in desks.values()):
        return
    offers.withdraw(desks)
    due = _due(theatre.commands)
    honoured = _honoured(theatre, due)
    _deliver(theatre.commands, [side for ref in sorted(honoured) for side in due[ref]])
    offers.post_offers(desks)
    for desk in desks.values():
        offers.let_offers_lapse(desk)


def _due(commands: Mapping[str, Command]) -> dict[str, list[_Side]]:
    """By ref. A forecast has only one side of each, and trusts the other to deliver."""
    accepted = {
        deal.ref
        for command in commands.values()
        for order in command.desk.orders(Accept)
        if (deal := command.nation.deals.get(order.deal))
    }
    due: dict[str, list[_Side]] = {}
    for command in commands.values():
        for deal in in_order(command.nation.deals):
            if deal.since is not None or deal.ref in accepted:
                due.setdefault(deal.ref, []).append(_Side(command, deal))
    return due


def _honoured(theatre: Theatre, due: Mapping[str, list[_Side]]) -> list[str]:
    """The oldest deals have first call on what was promised twice, and those of one age draw lots."""

    def precedence(ref: str) -> tuple[int, int]:
        command, deal = due[ref][0]
        cup = theatre.dice.cup(SEALED, "deal", command.nation.id, deal.partner)
        return deal.since or command.desk.month, cup.below(ref, "Which deal is served first", _LOTS)

    pledged: dict[Command, list[Consignment]] = {}
    honoured = []
    for ref in sorted(sorted(due), key=precedence):
        lacks = [_lacks(side, pledged.get(side.command, [])) for side in due[ref]]
        for (command, deal), own in zip(due[ref], lacks, strict=True):
            if own:
                offers.strike_out(
                    command.desk, deal, f"you could not deliver {', '.join(own)}", at_fault=True
                )
            elif any(lacks):
                offers.strike_out(command.desk, deal, "they did not deliver")
            else:
                pledged.setdefault(command, []).append(deal.give)
        honoured += [] if any(lacks) else [ref]
    return honoured


def _lacks(side: _Side, pledged: list[Consignment]) -> list[str]:
    give, nation, rules = side.deal.give, side.command.nation, side.command.desk.rules
    if lacks := list(wares.shortfalls(give, nation, rules)):
        return lacks
    goods = summed(each.goods for each in (give, *pledged))
    twice = any(goods[good] > nation.economy.stocks[good] for good in give.goods) or any(
        set(give.hexes) & set(each.hexes) or set(give.batches) & set(each.batches) for each in pledged
    )
    return ["what another deal had first call on"] if twice else []


def _deliver(commands: Mapping[str, Command], sides: list[_Side]) -> None:
    # People are counted before any hex changes hands, so that the order of the deals decides nothing.
    people = {command: civilians_by_hex(command) for command, deal in sides if deal.give.hexes}
    for command, deal in sides:
        desk, partner = command.desk, command.desk.factions[deal.partner].name
        desk.ledger.pay(deal.give.goods, f"Deal: to {partner}")
        desk.ledger.receive(deal.get.goods, f"Deal: from {partner}")
        taker = commands.get(deal.partner) or _stand_in(command, deal.partner)
        wares.hand_over(command, taker, deal.give, people.get(command, {}))
        if received := wares.itemise(deal.get, desk.rules):
            desk.tell("deal_done", f"Under {deal.id}, {partner} delivered {', '.join(received)}.")
        deal.since, deal.months = deal.since or desk.month, deal.months - 1
        if not deal.months:
            del desk.nation.deals[deal.id]
            desk.tell("deal_fulfilled", f"{deal.id} with {partner} is fulfilled.")


def _stand_in(giver: Command, partner: str) -> Command:
    """A forecast has no rivals, so what is handed over goes to an empty nation that is then forgotten."""
    nation = MilitaryNation(
        id=partner,
        name=partner,
        capital="",
        citizens=0,
        support=0,
        research=Research({}),
        economy=Economy({}),
        forces=Forces(),
    )
    desk = dataclasses.replace(giver.desk, nation=nation, ledger=Ledger({}, 0), events=[], figures={})
    return Command(desk, giver.catalogue)
