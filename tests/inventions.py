"""Inventions and secret events for tests. Each has a word in it that no standard rule has."""

RAILGUN = """
[caps.railgun]
name = "Railgun"
summary = "Magnets throw the shot."
fits = ["projectile"]
modifiers = [{ stat = "damage", op = "percent", amount = 20 }]
"""
MAGNET = 'metacap "Magnet" projectile: railgun 1'
ARCING = """
[flaws.arcing]
name = "Arcing"
summary = "The rails spark."
fits = ["weapon"]
modifiers = [{ stat = "accuracy", amount = -1 }]

[hidden_flaws]
railgun = "arcing"
"""
PLOT_TWIST = """
[events.regicide]
name = "Regicide"
text = "The butler did it."
weight = 0
goods = { wealth = 7 }
sequel = "unmasking"

[events.unmasking]
name = "Unmasking"
text = "The butler had a twin."
weight = 0
"""
TUNNEL = {
    "name": "Channel Tunnel",
    "cost": {"industry": 20},
    "months": 6,
    "flaw": "The chalk is wet.",
    "overrun": 2,
    "reward": {"text": "A train runs.", "edits": [{"type": "stocks", "faction": "*", "goods": {"gold": 77}}]},
}
