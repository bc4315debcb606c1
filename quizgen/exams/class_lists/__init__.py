"""Class lists, as people and systems save them."""
