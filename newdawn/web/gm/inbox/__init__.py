"""What waits for a GM: mail, actions to rule on, and disputes."""
