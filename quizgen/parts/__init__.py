"""The kinds of part that a question can ask."""
