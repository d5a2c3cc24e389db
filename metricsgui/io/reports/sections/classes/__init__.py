"""The sections of three or more classes."""
