"""How a computer player treats its rivals: treaties, wars, deals, and what it says of them."""
