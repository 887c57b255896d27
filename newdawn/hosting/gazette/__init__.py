"""The newspaper of a game, and the public page that shows it."""
