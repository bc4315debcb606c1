"""From parameters to a question and its key."""
