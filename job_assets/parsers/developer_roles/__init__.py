"""The survey's roles."""
