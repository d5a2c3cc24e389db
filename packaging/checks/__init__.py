"""A package of its own, or pytest would import this as packaging.checks and hide the library."""
