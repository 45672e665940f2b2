"""Mutation testing: replays a scenario with one fault at a time, and suggests the checks that it lacks."""
