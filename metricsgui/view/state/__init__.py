"""The store that every widget shows, with its undo, jobs and preferences."""
