"""From a problem and its parameters to a finished question with its key."""
