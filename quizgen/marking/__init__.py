"""Marking a class: responses in, marks, feedback and a report out."""
