"""Proves a new or healed recording, and files it as a proposal."""
