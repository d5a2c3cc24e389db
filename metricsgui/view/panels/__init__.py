"""The columns that stay on screen: the matrix, the sliders and the advice."""
