"""The four cells, values, messages, proportions and the normal curve."""
