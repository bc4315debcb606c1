"""The stories that problems are set in."""
