"""Backups, erasure, the demo and the generated pages of the manual."""
