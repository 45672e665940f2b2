"""Open documents, the projects that they belong to, and changes on disk."""
