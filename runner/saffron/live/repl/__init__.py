"""Live authoring at a terminal's prompt."""
