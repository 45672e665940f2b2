"""The standard language features, one module for each kind of request."""
