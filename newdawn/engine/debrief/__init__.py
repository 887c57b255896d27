"""Last month's report as people read it: what mattered most, and then the rest by topic."""
