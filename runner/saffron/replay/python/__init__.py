"""Runs a project's own Python steps and hooks. No other package imports a project's code."""
