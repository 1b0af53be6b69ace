"""Copies of what cannot be rebuilt: raw, the settings, the overrides, the erasure list and the audit log."""
