"""The standing duties of ships and aircraft: bombardment, blockade and supply by sea."""
