"""The pages on which a GM sees the truth and changes it."""
