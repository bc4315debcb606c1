"""Jinja layouts."""
