"""What a posting says of visas and relocation."""
