"""Typed expressions: reading them without evaluating any code, and comparing them by value."""
