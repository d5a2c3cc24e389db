"""Choosing a threshold: the one to propose, and how far these same cases flatter it."""
