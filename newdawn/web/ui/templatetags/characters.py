"""The character systems' own ways of printing their gear."""

from django import template

from newdawn.leaders.rules.systems.reflex.sheet import firearm_rows
from newdawn.leaders.rules.systems.traveller.sheet import weapon_row

register = template.Library()

register.filter("firearm_rows", firearm_rows)
register.filter("weapon_row", weapon_row)
