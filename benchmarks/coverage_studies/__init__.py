"""Families of simulated checks. `coverage.py` runs the `STUDIES` of each file here that has any."""
