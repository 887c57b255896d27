"""Battles on paper for a person's pages, from what their faction has seen."""
