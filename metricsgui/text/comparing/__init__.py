"""Several tests in words: where each wins, which is the best, and two used together."""
