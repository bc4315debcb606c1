"""The practice page: one HTML file that asks, marks and adapts."""
