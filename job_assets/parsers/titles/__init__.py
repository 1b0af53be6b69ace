"""The words of a job title."""
