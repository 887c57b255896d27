"""What the public may know of a world, and the headlines that are made from it."""
