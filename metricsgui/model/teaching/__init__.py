"""Examples, misleading cases, exercises, the lab and the crowd."""
