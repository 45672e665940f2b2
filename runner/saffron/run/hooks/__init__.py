"""The user's shell hooks and `webServer`, and the processes that they start."""
