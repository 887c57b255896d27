"""What the forces are given: designs, new units, refits, salvage and relics."""
