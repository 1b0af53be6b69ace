"""Links from brands to the legal entities that file."""
