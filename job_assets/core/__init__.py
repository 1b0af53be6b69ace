"""What every layer shares: tables and columns, settings, versions, errors and the clock."""
