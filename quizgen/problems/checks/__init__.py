"""The checker: many draws of each problem, searched for faults."""
