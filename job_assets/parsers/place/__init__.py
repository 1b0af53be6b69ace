"""Cities, regions and countries."""
