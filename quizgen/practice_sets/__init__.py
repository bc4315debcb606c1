"""Practice for students: a page, a sheet and a deck."""
