"""Parsers that turn what sources say into comparable values. They know nothing of Dagster or the lake."""
