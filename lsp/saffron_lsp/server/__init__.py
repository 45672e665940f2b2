"""The server's state and its connection to the client."""
