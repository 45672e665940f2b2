"""What a step did when it was recorded, and whether it still does."""
