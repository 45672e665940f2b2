"""Actions and targets in words, as diffs and failure messages say them."""
