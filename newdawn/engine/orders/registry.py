"""Every order that there is, and a list of them as JSON."""

from collections.abc import Sequence
from typing import Annotated, get_args

from pydantic import Field

from newdawn.core.orders import Order
from newdawn.core.schema import Schema
from newdawn.diplomacy.rules.covert.orders import Agitate, Sabotage, Spy, Subvert
from newdawn.diplomacy.rules.deals.orders import Accept, OfferDeal, Withdraw
from newdawn.diplomacy.rules.gifts import Give
from newdawn.diplomacy.rules.remarks import Tell
from newdawn.diplomacy.rules.treaties import DeclareWar, Decline, Propose, Renounce
from newdawn.economy.rules.build_orders import Cancel, Demolish, Repeat, Requeue
from newdawn.economy.rules.consumption import Allocate
from newdawn.economy.rules.mobilisation import Mobilise
from newdawn.economy.rules.power import Burn
from newdawn.economy.rules.production import Produce
from newdawn.economy.rules.proposals import Invent
from newdawn.economy.rules.prospecting import Prospect
from newdawn.economy.rules.rationing import Prioritise
from newdawn.economy.rules.special_projects import SteerProject
from newdawn.economy.rules.treasury import Cash
from newdawn.engine.orders.answer import Answer
from newdawn.engine.worldgen.point_buy import Found
from newdawn.factions.rules.actions import Action
from newdawn.factions.rules.nation_names import NameNation
from newdawn.factions.rules.renaming import Rename
from newdawn.leaders.rules.mission_orders import Assassinate, Raid, Rescue, Scavenge
from newdawn.leaders.rules.orders import (
    Appoint,
    Demand,
    Dismiss,
    Equip,
    Hire,
    NameLeader,
    Ransom,
    Recruit,
    Rest,
    Teach,
    Treat,
    Vet,
)
from newdawn.military.rules.armies import Detach, FormArmy, Nickname
from newdawn.military.rules.build_order import Build
from newdawn.military.rules.combat.warheads import Strike
from newdawn.military.rules.duties.orders import Blockade, Bombard, Supply
from newdawn.military.rules.fixes import DropFix, FixFlaws
from newdawn.military.rules.movement.routes import Halt, Move
from newdawn.military.rules.movement.transport import Board
from newdawn.military.rules.organisation import Disband, Merge, Split, TakeStance
from newdawn.military.rules.rally_points import SetRallyPoint
from newdawn.military.rules.refits import Refit
from newdawn.military.rules.relics.search import Search
from newdawn.military.rules.salvage.workshop import Kitbash, ReverseEngineer
from newdawn.military.rules.training import Train
from newdawn.research.rules.captures import Study
from newdawn.research.rules.designs import DrawUp, Retire
from newdawn.research.rules.project_orders import Abandon, ResearchMetaCap, ResearchTemplate, Rush
from newdawn.research.rules.technology import Commit

# Within a step, orders are carried out kind by kind in this sequence, and those that join a queue last.
AnyOrder = (
    Found
    | Mobilise
    | Prioritise
    | Produce
    | Burn
    | Allocate
    | Cash
    | Prospect
    | Rename
    | NameNation
    | Cancel
    | SteerProject
    | Demolish
    | DrawUp
    | Refit
    | DropFix
    | FixFlaws
    | Kitbash
    | Retire
    | Build
    | Requeue
    | Repeat
    | Abandon
    | Rush
    | Commit
    | ResearchMetaCap
    | ResearchTemplate
    | Study
    | ReverseEngineer
    | Nickname
    | Detach
    | FormArmy
    | SetRallyPoint
    | TakeStance
    | Train
    | Merge
    | Split
    | Disband
    | Move
    | Halt
    | Board
    | Bombard
    | Blockade
    | Supply
    | Strike
    | Search
    | DeclareWar
    | Propose
    | Decline
    | Renounce
    | Tell
    | Withdraw
    | Accept
    | OfferDeal
    | Give
    | Dismiss
    | Hire
    | Vet
    | Appoint
    | Rest
    | Equip
    | Teach
    | Treat
    | NameLeader
    | Ransom
    | Demand
    | Recruit
    | Rescue
    | Assassinate
    | Raid
    | Scavenge
    | Spy
    | Agitate
    | Subvert
    | Sabotage
    | Answer
    | Action
    | Invent
)
ORDER_TYPES: tuple[type[Order], ...] = get_args(AnyOrder)

TaggedOrder = Annotated[AnyOrder, Field(discriminator="type")]


class OrderList(Schema):
    orders: list[TaggedOrder]


def dump_orders(orders: Sequence[Order]) -> bytes:
    return OrderList.model_validate({"orders": list(orders)}).model_dump_json().encode()


def load_orders(data: bytes | memoryview) -> list[Order]:
    return list(OrderList.model_validate_json(bytes(data)).orders)
