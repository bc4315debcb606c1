"""Keeping input bounded and output whole, and leaving nothing behind, however a command ends."""
