"""What only a solo game has: its opening, its lessons, and running on."""
