"""How computer players fight. `command` has the entry points, and docs/computer-war.md the reasoning."""
