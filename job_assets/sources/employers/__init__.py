"""Employers' own boards and career pages."""
