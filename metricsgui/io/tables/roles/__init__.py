"""Second stage: what each column holds, and what it is for."""
