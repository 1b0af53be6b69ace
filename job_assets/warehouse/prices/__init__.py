"""What money was worth, month by month."""
