"""Builds each scenario's result."""
