"""Orders about leaders. What needs dice or another faction is left for the month's own step."""

from newdawn.leaders.rules.orders.base import NONE, LeaderOrder, leader_options
from newdawn.leaders.rules.orders.care import Equip, Rest, Teach, Treat
from newdawn.leaders.rules.orders.naming import NameLeader, rename_leaders
from newdawn.leaders.rules.orders.prisoners import Demand, Ransom
from newdawn.leaders.rules.orders.staffing import Appoint, Dismiss, Hire, Recruit, Vet

__all__ = [
    "NONE",
    "Appoint",
    "Demand",
    "Dismiss",
    "Equip",
    "Hire",
    "LeaderOrder",
    "NameLeader",
    "Ransom",
    "Recruit",
    "Rest",
    "Teach",
    "Treat",
    "Vet",
    "leader_options",
    "rename_leaders",
]
