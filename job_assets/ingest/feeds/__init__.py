"""Reads live services into raw. Nothing here decides how a reply is staged."""
