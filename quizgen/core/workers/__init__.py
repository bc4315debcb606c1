"""Other processes, and stopping them."""
