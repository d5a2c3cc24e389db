"""Small general controls, painted in the theme's colours."""
