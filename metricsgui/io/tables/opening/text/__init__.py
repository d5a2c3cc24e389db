"""Tables written as lines of text."""
