"""Reads a table that no source claims, by what its columns mean. See docs/tables.md."""
