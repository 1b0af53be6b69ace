"""Amounts, currencies and periods."""
