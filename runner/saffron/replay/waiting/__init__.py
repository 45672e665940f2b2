"""Every wait for the page and the network."""
