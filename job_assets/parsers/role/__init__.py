"""Seniority and the kind of contract."""
