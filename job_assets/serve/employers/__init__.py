"""Finding an employer by name, and reading what it has filed."""
