"""A player's map: its drawing, its panel, and the orders that are given on it."""
