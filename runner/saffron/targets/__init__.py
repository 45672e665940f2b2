"""Targets with no page in sight: their kinds, the roles that each means, selectors, and a target in words."""
