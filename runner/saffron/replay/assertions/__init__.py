"""The checks, each retried until it holds or its deadline passes."""
