"""One writer of the tree for each output."""
