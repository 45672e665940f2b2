"""From the wording of a step to intents. Nothing here knows a page."""
