"""The parts of a posting: role, requirements, company, benefits and notices."""
