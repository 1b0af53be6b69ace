"""SOC occupations."""
