"""Results class by class, their averages, and rival models of many classes, in words."""
