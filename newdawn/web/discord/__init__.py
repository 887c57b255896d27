"""Signing in with Discord, and the endpoint that takes its slash commands."""
