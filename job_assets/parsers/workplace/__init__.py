"""Remote, hybrid or on site."""
