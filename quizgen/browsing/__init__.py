"""Looking at the bank: its problems, one draw of a problem, and its scenarios."""
