"""The exam file, the class list, each student's paper, and the manifest."""
