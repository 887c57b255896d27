"""A briefing in a few pages of Markdown, from which a person or a language model can write orders."""
