"""The GM's plot: events, dilemmas and secret objectives, and their step at the end of a month."""
