"""Who may use the web app: the login's settings, tokens, and the limit on wrong passwords."""
