"""Sites that list the jobs of many employers."""
