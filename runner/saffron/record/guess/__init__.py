"""Rewords a step that the built-in recorder declines into one that it can record, by ranking what the page offers."""
