"""Page reuse: a replay gets the wiped page of an earlier one, where that is the same as a new browser context."""
