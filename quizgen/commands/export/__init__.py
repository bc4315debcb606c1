"""The export: an exam or some topics in, a file of question pools out."""
