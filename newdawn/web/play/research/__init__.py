"""Technology, the designer, and the record of each design."""
