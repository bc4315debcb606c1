"""Finding problems in folders of families."""
