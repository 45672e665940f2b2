"""A run in the formats of Cucumber: Messages, and the older JSON."""
