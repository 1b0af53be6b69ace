"""How visa filings become rows."""
