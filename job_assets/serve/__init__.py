"""What users read: search, the web app and exports."""
