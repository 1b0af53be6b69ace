"""One warehouse of the job market."""
