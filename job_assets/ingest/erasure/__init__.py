"""Takes a person out of an input."""
