"""From an exam to each student's questions."""
