"""What a run will do, worked out before a browser opens."""
