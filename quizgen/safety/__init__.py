"""Keeping output whole, and leaving nothing behind, however a command ends."""
