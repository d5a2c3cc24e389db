"""Colours, type, painting helpers and live wording."""
