"""The skills that a text names."""
