"""What needs a player, the production chain and the year-end odds, each held to what the months then do."""

from newdawn.engine.chain import chain_of
from newdawn.engine.concerns import concerns, look_ahead
from tests.builders import orders_from


def found(table, text=""):
    briefing, orders = table.briefing(), orders_from(text)
    ahead = look_ahead(briefing, orders, table.rules)
    return {each.kind: each for each in concerns(briefing, orders, ahead, table.rules)}


def chain(table, text=""):
    briefing = table.briefing()
    month = look_ahead(briefing, orders_from(text), table.rules)[0]
    return chain_of(month.report, month.queue, briefing, table.rules)
