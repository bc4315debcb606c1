"""Papers and keys as LaTeX, and LaTeX as PDF."""
