"""Filings and registers of sponsors."""
