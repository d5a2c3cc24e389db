"""The window: widgets that show an analysis and edit a scenario."""
