"""How people write names, labels and numbers. Every stage asks it, and it asks none."""
