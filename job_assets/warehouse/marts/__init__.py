"""The Python behind those marts that SQL alone cannot build."""
