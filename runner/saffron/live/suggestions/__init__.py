"""Steps that fit the live page, and the highlight on their elements."""
