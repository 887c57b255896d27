"""Where a faction stands against its rivals, as far as it can know."""
