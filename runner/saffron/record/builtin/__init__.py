"""Authors that need no model: the plain-step grammar and the similarity healer."""
