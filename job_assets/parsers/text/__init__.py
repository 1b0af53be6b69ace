"""Markup to plain text, and the pieces of a text."""
