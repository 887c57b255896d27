"""Plays New Dawn from your own loop, with no server. docs/bots.md says what is public here."""

from newdawn.autoplay.environment import Environment, State

__all__ = ["Environment", "State"]
