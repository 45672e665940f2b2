"""Gathers from the browser what `saffron.baseline` observes and compares, and gives a replay its verdict."""
