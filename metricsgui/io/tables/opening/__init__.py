"""First stage: from a file of any format to an open table."""
