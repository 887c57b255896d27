"""The economy: its plan, its ledger and what can be built."""
