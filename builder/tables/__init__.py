"""A game as arrays, and the Python side of each kernel."""
