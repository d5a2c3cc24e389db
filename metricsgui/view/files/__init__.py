"""Opening, saving, autosaving and recovering the user's work."""
