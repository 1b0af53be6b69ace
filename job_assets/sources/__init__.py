"""One module for each source: how to get it, recognise it and map its fields."""
