"""What the designer shows of a unit or a structure: its parts, its slots and its materials."""
