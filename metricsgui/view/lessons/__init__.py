"""Plays a lesson in the real window."""
