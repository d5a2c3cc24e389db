"""What a metric believes: the choice that each would make, and the user's own price."""
