"""Takes people out of the warehouse: on request, and when their records have grown too old."""
