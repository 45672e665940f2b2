"""Whether a committed recording still fits its scenario."""
