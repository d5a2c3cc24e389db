"""Second and third stages: what each column holds, and what it is for."""
