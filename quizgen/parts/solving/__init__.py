"""Working out a part's answer, and the range that it accepts."""
