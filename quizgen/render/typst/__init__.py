"""Papers and keys as Typst source, and that source as PDF. It needs nothing installed."""
