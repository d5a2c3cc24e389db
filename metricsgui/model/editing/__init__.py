"""What the sliders and the editors do to a scenario."""
