"""The files of the lake: stores, locks, and the records of raw, staged and the star."""
