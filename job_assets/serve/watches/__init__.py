"""Saved searches: what each has reported, what is new to it, and the digest that sends that."""
