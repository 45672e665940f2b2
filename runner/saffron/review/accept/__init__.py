"""Accepting and rejecting proposals: the only code that writes committed recordings."""
