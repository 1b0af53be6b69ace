"""Years of experience, degree, languages and security clearance."""
