"""Text, tables and plots: written once, filled with values, kept as a small tree."""
