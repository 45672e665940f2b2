"""Recording and healing with a model: the tools that it calls, and the providers that reach it."""
