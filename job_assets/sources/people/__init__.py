"""Applicants and developers."""
