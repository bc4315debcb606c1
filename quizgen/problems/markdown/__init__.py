"""Families written in Markdown: lines, then an outline, then entries, then problems."""
