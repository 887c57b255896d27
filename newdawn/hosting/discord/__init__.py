"""A game's Discord channel, reports by webhook, and what the slash commands do."""
