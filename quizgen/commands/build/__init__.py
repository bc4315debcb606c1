"""The build: an exam file in, a folder of papers and keys out."""
