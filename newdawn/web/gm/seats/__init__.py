"""Who plays each seat."""
