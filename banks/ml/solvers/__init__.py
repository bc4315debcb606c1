"""The course's mathematics, exact and free of any wording."""
