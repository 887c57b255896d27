"""What is written and drawn about nations outside the world: profiles, portraits and private notes."""
