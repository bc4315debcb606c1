"""One module for each format. Each has `write_item` and `package`, and only writes."""
