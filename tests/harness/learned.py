"""Tells what a recording notes about the page from what its step asks for."""

HINTS = ("seen", "setsOff")
