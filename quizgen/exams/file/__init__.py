"""The instructor's exam file."""
