"""The list of nations, their factbooks, the page on which each is edited, and private notes."""
