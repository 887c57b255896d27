"""Drawing maps as SVG, for players, the GM and the public alike."""
