"""Which postings are one opening."""
