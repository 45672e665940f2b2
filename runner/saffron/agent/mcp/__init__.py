"""Serves the tools over MCP, to agents outside Saffron."""
