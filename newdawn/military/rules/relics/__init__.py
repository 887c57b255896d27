"""Relics: intact systems from before the war, which lie hidden in ruins."""
