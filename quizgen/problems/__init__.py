"""From an author's file to a finished question."""
