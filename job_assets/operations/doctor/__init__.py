"""Checks the home, the settings, the disk and each configured server, and says what to do."""
