"""Turns files, as people really save them, into rows of text and then into typed values."""
