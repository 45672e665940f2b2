"""An execution that stays open while someone writes its scenario."""
