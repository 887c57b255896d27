"""The ground troops: where they go, and what they do there."""
