"""Stored sign-ins: making them once, sharing them and renewing them."""
