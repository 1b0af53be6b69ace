"""The graph of steps from raw to the marts, and queries of its tables."""
