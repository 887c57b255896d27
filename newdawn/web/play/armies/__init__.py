"""The order of battle, one order for several batches, and the odds of an attack."""
