"""Sends the finished star to other systems."""
