"""The catalogue of employers' boards, and how an employer is looked up in it."""
