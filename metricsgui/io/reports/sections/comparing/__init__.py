"""The sections that set tests of two classes against each other."""
