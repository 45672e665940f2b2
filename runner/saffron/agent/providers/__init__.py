"""Model APIs and agent programs, with their limits and prices."""
