"""Words for the lab, the crowd and the exercises."""
