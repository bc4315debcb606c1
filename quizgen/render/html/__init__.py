"""The tree as HTML, and plots as images."""
