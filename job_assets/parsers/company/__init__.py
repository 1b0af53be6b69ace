"""Employers' names and ids."""
